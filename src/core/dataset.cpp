#include "roomlab/core/dataset.hpp"

#include <algorithm>

namespace roomlab {

int Dataset::fold_count() const {
  int count = 0;
  for (const Record& record : records) count = std::max(count, record.fold + 1);
  return count;
}

}  // namespace roomlab
