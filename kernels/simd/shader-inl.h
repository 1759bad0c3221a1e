// Shader notation over Highway: a Float holds one value for each of 1 to 16 neighbouring pixels,
// and the functions mean what they do in GLSL. Mark functions that take or return vectors
// HWY_INLINE, and lambdas that use them HWY_ATTR.
#if defined(HAZEGEN_KERNELS_SHADER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_SHADER_INL_H
#undef HAZEGEN_KERNELS_SHADER_INL_H
#else
#define HAZEGEN_KERNELS_SHADER_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstdint>
#include <span>

#include "hazegen/units.h"
#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::RebindToSigned<FloatTag>;
using BitsTag = hn::RebindToUnsigned<FloatTag>;
using Int = hn::Vec<IntTag>;
using Bits = hn::Vec<BitsTag>;
using Bool = hn::Mask<FloatTag>;

inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(FloatTag{}));
static_assert(kLanes <= kMaxLanes);

struct Float {
  hn::Vec<FloatTag> lanes;

  /// Not zero: like a float, it must be given a value.
  Float() = default;
  HWY_INLINE Float(float value) : lanes(hn::Set(FloatTag{}, value)) {}
  HWY_INLINE Float(hn::Vec<FloatTag> values) : lanes(values) {}
};

HWY_INLINE Float operator+(Float a, Float b) { return hn::Add(a.lanes, b.lanes); }
HWY_INLINE Float operator-(Float a, Float b) { return hn::Sub(a.lanes, b.lanes); }
HWY_INLINE Float operator*(Float a, Float b) { return hn::Mul(a.lanes, b.lanes); }
HWY_INLINE Float operator/(Float a, Float b) { return hn::Div(a.lanes, b.lanes); }
HWY_INLINE Float operator-(Float a) { return hn::Neg(a.lanes); }
HWY_INLINE void operator+=(Float& a, Float b) { a = a + b; }
HWY_INLINE void operator*=(Float& a, Float b) { a = a * b; }

HWY_INLINE Bool operator<(Float a, Float b) { return hn::Lt(a.lanes, b.lanes); }
HWY_INLINE Bool operator>(Float a, Float b) { return hn::Gt(a.lanes, b.lanes); }
HWY_INLINE Bool operator<=(Float a, Float b) { return hn::Le(a.lanes, b.lanes); }
HWY_INLINE Bool operator>=(Float a, Float b) { return hn::Ge(a.lanes, b.lanes); }
HWY_INLINE Bool equal(Float a, Float b) { return hn::Eq(a.lanes, b.lanes); }
HWY_INLINE Bool operator&(Bool a, Bool b) { return hn::And(a, b); }
HWY_INLINE Bool operator|(Bool a, Bool b) { return hn::Or(a, b); }
HWY_INLINE bool any(Bool condition) { return !hn::AllFalse(FloatTag{}, condition); }
HWY_INLINE bool all(Bool condition) { return hn::AllTrue(FloatTag{}, condition); }
HWY_INLINE Float select(Bool condition, Float yes, Float no) {
  return hn::IfThenElse(condition, yes.lanes, no.lanes);
}

HWY_INLINE Float abs(Float x) { return hn::Abs(x.lanes); }
HWY_INLINE Float min(Float a, Float b) { return hn::Min(a.lanes, b.lanes); }
HWY_INLINE Float max(Float a, Float b) { return hn::Max(a.lanes, b.lanes); }
HWY_INLINE Float clamp(Float x, Float low, Float high) { return min(max(x, low), high); }
HWY_INLINE Float saturate(Float x) { return clamp(x, 0.0f, 1.0f); }
HWY_INLINE Float floor(Float x) { return hn::Floor(x.lanes); }
HWY_INLINE Float fract(Float x) { return x - floor(x); }
HWY_INLINE Float sqrt(Float x) { return hn::Sqrt(x.lanes); }
/// a·b + c, where the compiler would not always see to fuse them.
HWY_INLINE Float fma(Float a, Float b, Float c) { return hn::MulAdd(a.lanes, b.lanes, c.lanes); }
HWY_INLINE Float mix(Float a, Float b, Float t) { return fma(b - a, t, a); }
HWY_INLINE Float step(Float edge, Float x) { return select(x < edge, 0.0f, 1.0f); }

/// t²(3 - 2t), for t from 0 to 1.
HWY_INLINE Float ease(Float t) { return t * t * (3.0f - 2.0f * t); }
HWY_INLINE Float smoothstep(Float from, Float to, Float x) {
  return ease(saturate((x - from) / (to - from)));
}
/// The usual case, where the edges are the same for every pixel and the division is done once.
HWY_INLINE Float smoothstep(float from, float to, Float x) {
  const float slope = 1 / (to - from);
  return ease(saturate(x * slope - from * slope));
}

// x86 estimates these to a relative error of 4e-4, a tenth of a level. Arm's estimates are coarser,
// and so are those of Highway's emulated targets.
inline constexpr bool kEstimatesSuffice =
    HWY_ARCH_X86 != 0 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128;
HWY_INLINE Float rough_reciprocal(Float x) {
  return kEstimatesSuffice ? Float(hn::ApproximateReciprocal(x.lanes)) : 1.0f / x;
}
/// For x from 0.
HWY_INLINE Float rough_sqrt(Float x) {
  return kEstimatesSuffice ? x * hn::ApproximateReciprocalSqrt((x + 1e-20f).lanes) : sqrt(x);
}

/// sin(2π·turns), to 1e-6.
HWY_INLINE Float sin_turns(Float turns) {
  const Float t = turns - hn::Round(turns.lanes);
  const Float s = t * t;
  return t * (6.28318282f +
              s * (-41.3414214f +
                   s * (81.5961838f + s * (-76.5801f + s * (41.2053924f + s * -12.2712584f)))));
}
HWY_INLINE Float cos_turns(Float turns) { return sin_turns(turns + 0.25f); }
HWY_INLINE Float sin(Float radians) { return sin_turns(radians * static_cast<float>(1 / kTau)); }

HWY_INLINE Int ints(std::int32_t value) { return hn::Set(IntTag{}, value); }
HWY_INLINE Bits bits(std::uint32_t value) { return hn::Set(BitsTag{}, value); }
HWY_INLINE Float to_float(Int x) { return hn::ConvertTo(FloatTag{}, x); }
HWY_INLINE Float to_float(Bits x) { return to_float(hn::BitCast(IntTag{}, x)); }
/// Adding this to a number under 2²² leaves the nearest integer in the low bits, which is quicker
/// than Highway's saturating conversions.
inline constexpr float kRounder = 0x1.8p23f;
/// The nearest integer, for |x| under 2²².
HWY_INLINE Int to_int(Float x) {
  const Float shift = kRounder;
  return hn::Sub(hn::BitCast(IntTag{}, (x + shift).lanes), hn::BitCast(IntTag{}, shift.lanes));
}
/// Whether every lane is from 0 to `last`.
HWY_INLINE bool all_within(Int x, int last) {
  return hn::AllTrue(BitsTag{}, hn::Lt(hn::BitCast(BitsTag{}, x), bits(last + 1)));
}

/// The indices of the pixels from column `x` on.
HWY_INLINE Float columns(int x) {
  return Float(hn::Iota(FloatTag{}, 0.0f)) + static_cast<float>(x);
}
/// A coordinate at those pixels.
HWY_INLINE Float along(Axis axis, int x) {
  return columns(x) * static_cast<float>(axis.step) + static_cast<float>(axis.first);
}

/// `along`, for a loop that takes one vector after another: it saves converting the column.
class Walk {
 public:
  HWY_INLINE explicit Walk(Axis axis)
      : first_(static_cast<float>(axis.first)),
        step_(static_cast<float>(axis.step)),
        columns_(columns(-kLanes)) {}

  HWY_INLINE Float next() {
    columns_ += static_cast<float>(kLanes);
    return fma(columns_, step_, first_);
  }

 private:
  Float first_;
  Float step_;
  Float columns_;
};

HWY_INLINE Float load(const float* values) { return hn::LoadU(FloatTag{}, values); }
HWY_INLINE void store(Float x, float* values) { hn::StoreU(x.lanes, FloatTag{}, values); }
HWY_INLINE Float load(Gain gain, int x) {
  return gain.varying ? load(gain.varying + x) * gain.uniform : Float(gain.uniform);
}

/// values[index], for indices from 0 up to two vectors.
HWY_INLINE Float pick_from_two_vectors(const float* values, Int index) {
  const auto lanes = hn::IndicesFromVec(FloatTag{}, index & ints(kLanes - 1));
  return select(hn::RebindMask(FloatTag{}, hn::Lt(index, ints(kLanes))),
                hn::TableLookupLanes(load(values).lanes, lanes),
                hn::TableLookupLanes(load(values + kLanes).lanes, lanes));
}

/// Reads tables at one index per lane. Neighbouring pixels mostly have neighbouring, rising
/// indices; then a load and a permute replace the gather. Tables need a vector of padding.
class Lookup {
 public:
  /// It can also read up to `reach` entries further on.
  HWY_INLINE explicit Lookup(Int index, int reach = 0)
      : first_(hn::GetLane(index)),
        offsets_(hn::Sub(index, ints(first_))),
        close_(all_within(offsets_, kLanes - 1 - reach)) {}

  HWY_INLINE Float operator()(const float* table) const { return read(table, offsets_); }

  /// An entry within the reach, from the same load.
  HWY_INLINE Float ahead(const float* table, int entries) const {
    return read(table, offsets_ + ints(entries));
  }

  /// Interpolates from each lane's entry to the next.
  HWY_INLINE Float between(const float* table, Float t) const {
    return mix((*this)(table), ahead(table, 1), t);
  }

 private:
  HWY_INLINE Float read(const float* table, Int offsets) const {
    if (HWY_UNLIKELY(!close_)) return hn::GatherIndex(FloatTag{}, table + first_, offsets);
    return hn::TableLookupLanes(load(table + first_).lanes,
                                hn::IndicesFromVec(FloatTag{}, offsets));
  }

  int first_;
  Int offsets_;
  bool close_;
};

/// A Lookup for indices that rise by up to two a lane. Tables need two vectors of padding.
class WideLookup {
 public:
  HWY_INLINE explicit WideLookup(Int index)
      : first_(hn::GetLane(index)),
        offsets_(hn::Sub(index, ints(first_))),
        close_(all_within(offsets_, 2 * kLanes - 1)) {}

  HWY_INLINE Float operator()(const float* table) const {
    if (HWY_UNLIKELY(!close_)) return hn::GatherIndex(FloatTag{}, table + first_, offsets_);
    return pick_from_two_vectors(table + first_, offsets_);
  }

 private:
  int first_;
  Int offsets_;
  bool close_;
};

struct Vec2 {
  Float x, y;
};

/// Splits the values of two vectors, taken as one run.
HWY_INLINE Vec2 even_and_odd(Float first, Float second) {
#if HWY_TARGET == HWY_SCALAR
  return {first, second};
#else
  return {hn::ConcatEven(FloatTag{}, second.lanes, first.lanes),
          hn::ConcatOdd(FloatTag{}, second.lanes, first.lanes)};
#endif
}

HWY_INLINE Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Vec2 operator*(Vec2 a, Float scale) { return {a.x * scale, a.y * scale}; }
HWY_INLINE Float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Float length(Vec2 a) { return sqrt(dot(a, a)); }
HWY_INLINE Vec2 mix(Vec2 a, Vec2 b, Float t) { return {mix(a.x, b.x, t), mix(a.y, b.y, t)}; }

struct Rgb {
  Float r, g, b;
};

HWY_INLINE Rgb rgb(const Colour& colour) {
  return {static_cast<float>(colour.r), static_cast<float>(colour.g), static_cast<float>(colour.b)};
}
HWY_INLINE Rgb operator+(Rgb a, Rgb b) { return {a.r + b.r, a.g + b.g, a.b + b.b}; }
HWY_INLINE Rgb operator*(Rgb a, Rgb b) { return {a.r * b.r, a.g * b.g, a.b * b.b}; }
HWY_INLINE Rgb operator*(Rgb a, Float scale) { return {a.r * scale, a.g * scale, a.b * scale}; }
HWY_INLINE Rgb fma(Rgb a, Float b, Rgb c) {
  return {fma(a.r, b, c.r), fma(a.g, b, c.g), fma(a.b, b, c.b)};
}
HWY_INLINE Rgb mix(Rgb a, Rgb b, Float t) {
  return {mix(a.r, b.r, t), mix(a.g, b.g, t), mix(a.b, b.b, t)};
}
HWY_INLINE Rgb select(Bool condition, Rgb yes, Rgb no) {
  return {select(condition, yes.r, no.r), select(condition, yes.g, no.g),
          select(condition, yes.b, no.b)};
}

/// An RgbRow's pointers, copied so that stores cannot alias them.
class RgbView {
 public:
  explicit RgbView(std::span<const Row, 3> rows) : r_(rows[0]), g_(rows[1]), b_(rows[2]) {}
  explicit RgbView(const RgbRow& row) : RgbView(row.channels) {}

  HWY_INLINE Rgb get(int x) const { return {load(r_ + x), load(g_ + x), load(b_ + x)}; }
  HWY_INLINE void set(int x, Rgb colour) const {
    store(colour.r, r_ + x);
    store(colour.g, g_ + x);
    store(colour.b, b_ + x);
  }

 private:
  float* r_;
  float* g_;
  float* b_;
};

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
