#include "learn/vector_pairs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/vector_pairs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace roomlab::learn::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

float wide_dot(std::span<const float> a, std::span<const float> b) {
  const hn::ScalableTag<float> floats;
  const std::size_t lanes = hn::Lanes(floats);
  auto even = hn::Zero(floats);
  auto odd = hn::Zero(floats);
  std::size_t i = 0;
  for (; i + 2 * lanes <= a.size(); i += 2 * lanes) {
    even = hn::MulAdd(hn::LoadU(floats, &a[i]), hn::LoadU(floats, &b[i]), even);
    odd = hn::MulAdd(hn::LoadU(floats, &a[i + lanes]), hn::LoadU(floats, &b[i + lanes]), odd);
  }
  float total = hn::GetLane(hn::SumOfLanes(floats, hn::Add(even, odd)));
  for (; i < a.size(); ++i) total += a[i] * b[i];
  return total;
}

void wide_add_multiple(float factor, std::span<const float> addend, std::span<float> sum) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * addend[i];
}

}  // namespace roomlab::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomlab::learn {

HWY_EXPORT(wide_dot);
HWY_EXPORT(wide_add_multiple);

float dot(std::span<const float> a, std::span<const float> b) { return HWY_DYNAMIC_DISPATCH(wide_dot)(a, b); }

void add_multiple(float factor, std::span<const float> addend, std::span<float> sum) {
  HWY_DYNAMIC_DISPATCH(wide_add_multiple)(factor, addend, sum);
}

}  // namespace roomlab::learn
#endif
