#pragma once

// Where corpora are joined, nobody has looked for one corpus's objects in another's frames. Such a
// frame is no negative: like a COCO crowd, it gets one ignored box, which covers any picture.

#include "roomlab/core/dataset.hpp"

namespace roomlab {

/// Says that a frame may show the object anywhere.
inline Annotation unboxed(int object) {
  constexpr float kReach = 1e6;
  return {object, {-kReach, -kReach, 2 * kReach, 2 * kReach}, true};
}

inline bool is_unboxed(const Annotation& annotation) {
  return annotation.box == unboxed(annotation.object).box;
}

}  // namespace roomlab
