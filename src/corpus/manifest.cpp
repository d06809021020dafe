#include "roomlab/corpus/manifest.hpp"

namespace roomlab::corpus {

void Download::describe(OptionList& list) {
  list.add("urls", urls, "Addresses of the file, tried in turn.").required();
  list.add("sha256", sha256, "The file's SHA-256, if it is known.");
  list.add("md5", md5, "The file's MD5, where nothing better is published.");
}

void Manifest::describe(OptionList& list, const std::vector<std::string>& formats) {
  list.add("name", name, "What reports call the corpus. The default is the manifest's own name.");
  list.add("format", format, "How the files are laid out.").required().choices = formats;
  list.add("root", root, "The corpus's folder or file: absolute, or under the data folder.")
      .as(Option::Path::place);
  list.add("source", source, "Where the corpus comes from.");
  list.add("licence", licence, "The terms of its use.");
  list.add("citation", citation, "Whom to credit.");
  list.add("annotations", annotations, "The annotation file or folder under the root, if not the usual one.");
  list.add("images", images, "The folder of pictures under the root, if not the usual one.");
  list.add("room_labels", room_labels, "For a recording: a CSV file of start, end, scene and room.")
      .as(Option::Path::place);
  list.add("max_time_gap", max_time_gap,
           "For a recording: seconds by which paired colour and depth may differ.")
      .at_least(0);
  list.choice("world_up", world_up,
              {{"x", Up::x},
               {"y", Up::y},
               {"z", Up::z},
               {"-x", Up::minus_x},
               {"-y", Up::minus_y},
               {"-z", Up::minus_z}},
              "For a recording: the axis of its poses that points up.");
  list.add("tag_separators", tag_separators, "The characters that part tags written as one text.");
  list.add("per_owner", per_owner, "The most tag records of one owner to keep; 0 keeps all.").at_least(0);
  sensor.describe(list);
  list.table("aliases", aliases, "Under each name that experiments use, the corpus's own names for it.");
  list.table("download", downloads, "The files that `roomlab fetch` gets, by name.");
  list.add("unpack", unpack, "What `roomlab fetch` does with them.").choices = {"archive", "copy", "nyu",
                                                                                "ade20k"};
}

std::string Manifest::credit() const {
  const std::string& work = citation.empty() ? source : citation;
  return work.empty() || licence.empty() ? work + licence : fmt::format("{} ({})", work, licence);
}

void check_manifest(const Manifest& manifest, const std::filesystem::path& file) {
  try {
    manifest.sensor.check();
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
  if (manifest.root.empty()) throw InputError("{}: needs 'root', the corpus's folder or file", file.string());
  for (const std::filesystem::path& part :
       std::vector<std::filesystem::path>{manifest.annotations, manifest.images}) {
    if (part.is_relative() && !part.lexically_normal().native().starts_with("..")) continue;
    throw InputError("{}: '{}' must be a path inside the root", file.string(), part.string());
  }
}

std::string how_to_get(const Manifest& manifest, const std::filesystem::path& file) {
  std::string remedy = "correct 'root'";
  if (!manifest.source.empty())
    remedy = fmt::format("get it from {} and lay it out as the manifest says", manifest.source);
  if (!manifest.downloads.empty()) remedy = fmt::format("download it with `roomlab fetch {}`", file.string());
  return fmt::format(
      "{}: the corpus is not at {}; name the folder that holds it with --data or ROOMLAB_DATA, or {}",
      file.string(), manifest.root.string(), remedy);
}

}  // namespace roomlab::corpus
