#pragma once

#include <string>

#include "roomlab/core/findings.hpp"

namespace roomlab::report {

/// A picture that stands alone as a file, or inside a page.
std::string to_svg(const Plot& plot);

}  // namespace roomlab::report
