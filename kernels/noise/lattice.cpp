// Built without fused multiply-adds: the hash magnifies any change of rounding 43,758 times.
#include "kernels/noise/lattice.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/noise/lattice.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> kDoubles;
constexpr hn::Rebind<float, decltype(kDoubles)> kFloats;
constexpr hn::RebindToSigned<decltype(kFloats)> kInts;

/// Keeps 21 bits and their sign, so that a float still tells neighbours apart.
HWY_INLINE auto coordinates(std::int64_t first, hn::Vec<decltype(kInts)> offsets) {
  const auto whole = hn::Add(hn::Set(kInts, static_cast<std::int32_t>(first & 0x1fffff)), offsets);
  return hn::ConvertTo(kFloats, hn::ShiftRight<11>(hn::ShiftLeft<11>(whole)));
}

/// Highway's sine is accurate only near zero. Here 2π is in three parts, the first two short enough
/// that their products with the number of turns are exact.
HWY_INLINE auto wide_sin(hn::Vec<decltype(kDoubles)> x) {
  const auto turns = hn::Round(hn::Mul(x, hn::Set(kDoubles, 0.15915494309189535)));
  for (const double part : {0x1.921fb4p+2, 0x1.4442dp-22, 0x1.8469898cc517p-46}) {
    x = hn::Sub(x, hn::Mul(turns, hn::Set(kDoubles, part)));
  }
  return hn::Sin(kDoubles, x);
}

}  // namespace

void hash_lattice(LatticePoint first, int count, float* values) {
  const auto y_term = hn::Mul(coordinates(first.y, hn::Zero(kInts)), hn::Set(kFloats, 311.7f));
  for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(kFloats))) {
    const auto x = coordinates(first.x, hn::Iota(kInts, i));
    const auto angle = hn::Add(hn::Mul(x, hn::Set(kFloats, 127.1f)), y_term);
    const auto sine = hn::DemoteTo(kFloats, wide_sin(hn::PromoteTo(kDoubles, angle)));
    const auto scaled = hn::Mul(sine, hn::Set(kFloats, 43758.5453f));
    hn::StoreU(hn::Sub(scaled, hn::Floor(scaled)), kFloats, values + i);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(hash_lattice)
#endif
