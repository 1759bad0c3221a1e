// Where each vector of a stretch reads one level of a pyramid. A vector's work depends on how many
// rows its lanes span, which a branch predicts badly, so the vectors are grouped by that.
#if defined(HAZEGEN_KERNELS_FOOTPRINTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_FOOTPRINTS_INL_H
#undef HAZEGEN_KERNELS_FOOTPRINTS_INL_H
#else
#define HAZEGEN_KERNELS_FOOTPRINTS_INL_H
#endif

#include <bit>

#include "kernels/sampling/stretch-inl.h"
#include "kernels/simd/samples-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// The vectors that need a level: those with a sigma between `from` and `to`. Without bounds, all.
struct Needed {
  const VectorBounds* bounds = nullptr;
  float from = 0;
  float to = 0;
};

/// How far a filter's loads reach from a vector's first texel, and from its highest and lowest
/// rows.
struct Reach {
  int left;
  int right;
  int above;
  int below;
};

class Footprints {
 public:
  /// Stands for the span of a vector that needs gathers, which are quicker for so many rows.
  static constexpr int kGathered = 13;

  /// A texel is 2^`shift` pixels wide, and `stride` is in texels.
  HWY_NOINLINE Footprints(const Stretch& stretch, Size size, int stride, int shift, Reach reach,
                          Needed needed)
      : shrink(1 / static_cast<float>(1 << shift)),
        scale(stretch.positions.scale * shrink),
        row(to_texels(stretch.positions.y)),
        column(to_texels(stretch.positions.columns.first)),
        vectors_(stretch.vectors) {
    constexpr float kUnneeded = -1;
    spans_.fill(kUnneeded);
    const auto limit = [](int texel) HWY_ATTR { return Float(static_cast<float>(texel)); };
    const Float leftmost = limit(reach.left - Texture::kLeft);
    const Float rightmost = limit(size.width + Texture::kRight - reach.right);
    const Float highest = limit(reach.above - Texture::kAbove);
    const Float lowest = limit(size.height + Texture::kBelow - reach.below);
    Float widest = kUnneeded;
    for (int i = 0; i < vectors_; i += kLanes) {
      Bool is_needed = columns(i) < limit(vectors_);
      if (needed.bounds) {
        is_needed = is_needed & (load(&needed.bounds->most[i]) > needed.from) &
                    (load(&needed.bounds->least[i]) < needed.to);
      }
      const Float home = fma(columns(i), kLanes * shrink, column);
      const Float first = floor(fma(load(&stretch.first_dx[i]), scale, home));
      const Float top = floor(fma(load(&stretch.dy.least[i]), scale, row));
      const Float bottom = floor(fma(load(&stretch.dy.most[i]), scale, row));
      const Bool is_inside =
          (first >= leftmost) & (first < rightmost) & (top >= highest) & (bottom < lowest);
      const Float span =
          select(is_needed, select(is_inside, min(bottom - top, kGathered), kGathered), kUnneeded);
      widest = select(span < kGathered, max(widest, span), widest);
      store_samples(span, 1, 0, reinterpret_cast<std::uint8_t*>(&spans_[i]));
      hn::StoreU(to_int(top) * ints(stride) + to_int(first), IntTag{}, &offsets[i]);
      store((home - first) * float{kWeightOne}, &homes[i]);
      store(top, &tops[i]);
    }
    widest_span = static_cast<int>(hn::GetLane(hn::MaxOfLanes(FloatTag{}, widest.lanes)));
  }

  /// Calls `work` with the number of each vector that has this span.
  template <class Work>
  HWY_INLINE void for_each_with_span(int span, const Work& work) const {
    // Not hn::Compress, which in Highway 1.0 copies a table of 1 KB on each call with AVX2.
    const hn::ScalableTag<std::int8_t> bytes;
    constexpr int kWordBits = 64;
    for (int first = 0, vectors = vectors_; first < vectors; first += kWordBits) {
      std::uint64_t word = 0;
      for (size_t i = 0; i < kWordBits; i += hn::Lanes(bytes)) {
        std::uint64_t found = 0;
        hn::StoreMaskBits(bytes,
                          hn::Eq(hn::LoadU(bytes, &spans_[first + i]),
                                 hn::Set(bytes, static_cast<std::int8_t>(span))),
                          reinterpret_cast<std::uint8_t*>(&found));
        word |= found << i;
      }
      for (; word != 0; word &= word - 1) work(first + std::countr_zero(word));
    }
  }

  void leave_to_gathers(int vector) { spans_[vector] = kGathered; }

  float shrink;  ///< Texels to the pixel.
  float scale;   ///< Texels to the pixel of flow.
  float row;     ///< These two are the position of the first pixel, with no flow.
  float column;
  int widest_span;  ///< Short of kGathered.
  /// Each vector loads around one texel: that in its first lane's column and its highest row.
  PerVector<std::int32_t> offsets;
  PerVector<float>
      homes;  ///< The first lane's column with no flow, less that texel's, in kWeightOne.
  PerVector<float> tops;  ///< That texel's row.

 private:
  float to_texels(int pixel) const { return static_cast<float>(pixel) * shrink + (shrink - 1) / 2; }

  int vectors_;
  PerVector<std::int8_t> spans_;
};

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
