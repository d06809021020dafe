#pragma once

#include <xxhash.h>

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace roomlab::corpus {

/// A number for each of millions of texts. An import spends its time waiting for memory, so the table
/// is flat, can be told what will be asked next, and keeps 96 bits of a text's hash in place of the
/// text. Two of a billion texts share those with a chance under 1e-11.
class TextTable {
 public:
  struct Key {
    std::uint64_t low = 0;
    std::uint32_t high = 0;  ///< Never 0, which marks a free slot.
  };

  /// Also starts to fetch the text's slot from memory.
  Key key_of(std::string_view text) const {
    const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
    __builtin_prefetch(&slots_[hash.low64 & (slots_.size() - 1)]);
    return {hash.low64, static_cast<std::uint32_t>(hash.high64) | 1};
  }

  /// The text's number, which starts as 0.
  std::int32_t& operator[](Key key) {
    if (4 * size_ >= 3 * slots_.size()) grow();
    Slot& slot = slot_for(key);
    if (slot.high == 0) {
      slot = {key.low, key.high};
      ++size_;
    }
    return slot.number;
  }

 private:
  struct Slot {
    std::uint64_t low = 0;
    std::uint32_t high = 0;
    std::int32_t number = 0;
  };

  Slot& slot_for(Key key) {
    for (std::uint64_t i = key.low;; ++i) {
      Slot& slot = slots_[i & (slots_.size() - 1)];
      if (slot.high == 0 || (slot.low == key.low && slot.high == key.high)) return slot;
    }
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.high != 0) slot_for({slot.low, slot.high}) = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t size_ = 0;
};

}  // namespace roomlab::corpus
