#include "roomlab/core/labels.hpp"

#include <doctest/doctest.h>

namespace roomlab {

TEST_CASE("a label is one however it was typed") {
  for (const char* spelling : {"Living Room.", "living\u00a0room", "ＬＩＶＩＮＧ\u3000ｒｏｏｍ．",
                               "living–room", "living\u200broom", "\ufeffliving room"}) {
    CHECK(label_key(spelling) == "livingroom");
  }
  CHECK(label_key("KÜCHE") == label_key("ku\u0308che"));
  CHECK(label_key("КУХНЯ") == label_key("кухня"));
  CHECK(label_key("Straße") == label_key("STRASSE"));
}

TEST_CASE("signs, accents and bytes that are not UTF-8 keep labels apart") {
  for (const auto& [a, b] :
       {std::pair{"c++", "c#"}, {"c++", "c"}, {"küche", "kuche"}, {"1.5", "15"}, {"a\xfc", "a\xfd"}})
    CHECK(label_key(a) != label_key(b));
}

}  // namespace roomlab
