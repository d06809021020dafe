#pragma once

// What has been learned, drawn as in the paper's Fig. 3.

#include "roomlab/shapes/lexicon.hpp"

namespace roomlab::shapes {

/// The members of a class on top of one another, with its representative in front.
cv::Mat3b draw_class(const FragmentClass& cluster, int canvas);

/// A compound's parts, each in its own colour, where they fit a picture, over that picture's boundaries.
cv::Mat3b draw_compound(const WordModel& model, const Compound& compound, const cv::Mat3b& picture,
                        const PictureMatch& match);

}  // namespace roomlab::shapes
