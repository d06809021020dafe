#pragma once

#include "roomlab/core/score_table.hpp"
#include "stages/records.hpp"

namespace roomlab::stages {

/// The words that can be learned from some pictures: those that a caption has.
struct CaptionWords {
  std::vector<std::string> words;
  std::vector<std::vector<int>> of_picture;

  CaptionWords(const ScoreTable& all_nouns, const Dataset& train) : of_picture(train.size()) {
    const ScoreTable nouns = all_nouns.select(record_ids(train.records));
    for (std::size_t noun = 0; noun < nouns.columns.size(); ++noun) {
      bool is_used = false;
      for (std::size_t i = 0; i < train.size(); ++i) {
        if (nouns.row(i)[noun] == 0) continue;
        of_picture[i].push_back(static_cast<int>(words.size()));
        is_used = true;
      }
      if (is_used) words.push_back(nouns.columns[noun]);
    }
  }
};

}  // namespace roomlab::stages
