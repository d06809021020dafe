#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace roomlab {

/// Union-find in which the least member stands for its set.
class DisjointSets {
 public:
  /// Adds sets of one member until there are `count` members.
  void extend(int count) {
    const int first = static_cast<int>(parents_.size());
    parents_.resize(count);
    std::iota(parents_.begin() + first, parents_.end(), first);
  }

  int find(int member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void unite(int a, int b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<int> parents_;
};

}  // namespace roomlab
