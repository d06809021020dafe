#pragma once

#include <span>

#include "simulate/builder.hpp"
#include "simulate/decor.hpp"

namespace roomlab::simulate {

/// A kind of furniture that the catalogue sells.
struct Product {
  std::string_view noun;
  std::string_view plural;                ///< Empty unless it comes in pairs.
  std::array<std::string_view, 2> kinds;  ///< What may stand before the noun. It says nothing of the shape.
  void (*build)(const Builder& place, Decor& decor);
};

std::span<const Product> product_range();

}  // namespace roomlab::simulate
