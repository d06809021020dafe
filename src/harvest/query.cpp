#include <cstdlib>

#include "harvest/http.hpp"
#include "roomlab/core/labels.hpp"
#include "roomlab/corpus/text.hpp"
#include "roomlab/harvest/harvest.hpp"

namespace roomlab::harvest {

void Query::describe(OptionList& list) {
  list.choice("service", service, {{"commons", Service::commons}, {"flickr", Service::flickr}},
              "Commons needs your address in ROOMLAB_CONTACT; Flickr needs a key in FLICKR_API_KEY.");
  list.add("endpoint", endpoint, "The address of the interface, if not the service's own.");
  list.add("scenes", scenes, "The scene words. Priors are counted from the photos that they find.")
      .required();
  list.add("objects", objects, "The object words.");
  list.table("aliases", aliases, "Other words for a scene or object. Plurals need none.");
  list.add("records", records, "The most photos to find for each scene.").within(1, 1e7);
  list.add("object_records", object_records, "The most photos to find for each object.").within(0, 1e7);
  list.add("pictures", pictures,
           "Pictures to download for each scene with each object, and as many without it (section 4.4).")
      .within(0, 1e5);
  list.add("picture_megabytes", picture_megabytes, "A larger picture is left out.").within(0.001, 100);
  list.choice("licences", licences, {{"open", Licences::open}, {"any", Licences::any}},
              "Whether Flickr's photos with all rights reserved are left out. All on Commons are open.");
}

void Query::check() const {
  if (!endpoint.empty() && !is_web_address(endpoint))
    throw InputError("'endpoint' must start with http:// or https://");
  if (scenes.empty()) throw InputError("'scenes' must name the scenes to search for");
  std::vector<std::string> words = scenes;
  words.insert(words.end(), objects.begin(), objects.end());
  for (int i = 0; const std::string& word : words) {
    if (label_key(word).empty() || word.find_first_of("\",") != std::string::npos) {
      throw InputError("'{}' cannot be searched for: a word is not empty, and has no comma or quote", word);
    }
    if (find_label(words, word) != i++) throw InputError("'{}' is listed twice", word);
  }
}

Credentials Credentials::from_environment() {
  const auto variable = [](const char* name) -> std::string {
    const char* value = std::getenv(name);
    return value ? std::string(corpus::trimmed(value)) : "";
  };
  return {variable("FLICKR_API_KEY"), variable("ROOMLAB_CONTACT")};
}

}  // namespace roomlab::harvest
