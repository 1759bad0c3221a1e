// Runs the sampler along a stretch of a row. Planes of one size and type are sampled together, and
// share their positions and weights.
#if defined(HAZEGEN_KERNELS_ROW_SAMPLER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_ROW_SAMPLER_INL_H
#undef HAZEGEN_KERNELS_ROW_SAMPLER_INL_H
#else
#define HAZEGEN_KERNELS_ROW_SAMPLER_INL_H
#endif

#include <hwy/cache_control.h>

#include "kernels/sampling/footprints-inl.h"
#include "kernels/sampling/sampler-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// How far one vector of pixels widens its filter, and the weight of this level in its result.
template <class Widening>
struct Share {
  Widening spread;
  Float weight;
};

struct SamplingMode {
  int taps;
  bool reads_one_row = false;  ///< For a flow with no `dy`.
  bool accumulates = false;    ///< Adds to what the values hold.
};

/// `blur_at` and `share_at` take a column of the stretch. kPlanes is the most that there may be.
template <class Texel, SamplingMode kMode, int kPlanes, class BlurAt, class ShareAt>
HWY_INLINE void sample_vectors(std::span<const SampledPlane> planes, int level,
                               const Stretch& stretch, Needed needed, int blur_reach,
                               const BlurAt blur_at, const ShareAt share_at) {
  constexpr int kTaps = kMode.taps;
  constexpr int kAbove = kMode.reads_one_row ? 0 : kTaps / 2 - 1;
  using Across = RowFilter<Texel, kTaps>;
  const Texture& first = planes[0].levels[level];
  const std::ptrdiff_t stride = first.plane.stride / static_cast<int>(sizeof(Texel));
  Footprints footprints(
      stretch, first.plane.size, static_cast<int>(stride), level_shift(level),
      {Across::Texels::kLeft + blur_reach, Across::Texels::kRight + blur_reach, kAbove, kTaps},
      needed);

  // Local copies, which the stores below cannot alias.
  const size_t count = kPlanes == 1 ? 1 : planes.size();
  std::array<const Texel*, kPlanes> origins{};
  std::array<float*, kPlanes> values{};
  for (size_t plane = 0; plane < count; ++plane) {
    origins[plane] = planes[plane].levels[level].plane.row<Texel>(-kAbove);
    values[plane] = planes[plane].values + stretch.from;
  }
  const float* const dx = stretch.positions.dx;
  const float* const dy = stretch.positions.dy;
  const Float scale = footprints.scale;
  const Float row = footprints.row;
  const Float gain = std::is_same_v<Texel, float> ? first.gain : first.gain / kWeightOne;
  const Float bias = first.bias;
  const auto y_at = [=](int x) HWY_ATTR { return dy ? fma(load(dy + x), scale, row) : row; };
  const auto write = [=](size_t plane, int x, Float sample, Float weight) HWY_ATTR {
    float* const out = values[plane] + x;
    store(fma(sample, gain * weight,
              kMode.accumulates ? fma(bias, weight, load(out)) : bias * weight),
          out);
  };

  const Float fixed_scale = scale * float{kWeightOne};
  const Float lanes = columns(0) * (footprints.shrink * kWeightOne);
  for (int span = 0; span <= footprints.widest_span; ++span) {
    footprints.for_each_with_span(span, [&](int vector) HWY_ATTR {
      const int x = vector * kLanes;
      const auto [spread, weight] = share_at(x);
      const Across across(to_int(fma(load(dx + x), fixed_scale, lanes + footprints.homes[vector])),
                          spread);
      const auto blur = blur_at(x);
      if (HWY_UNLIKELY(!across.fits(blur))) return footprints.leave_to_gathers(vector);
      const ColumnFilter<kTaps> down(y_at(x) - footprints.tops[vector], span, spread);
      const std::ptrdiff_t offset = footprints.offsets[vector];
      for (size_t plane = 0; plane < count; ++plane) {
        const Texel* texels = origins[plane] + offset;
        const auto next_line = [&]() HWY_ATTR {
          return across(std::exchange(texels, texels + stride), blur);
        };
        write(plane, x, kMode.reads_one_row ? next_line() : down(next_line), weight);
        // A large texture is not in the cache, and the next row of pixels will want this.
        hwy::Prefetch(texels);
      }
    });
  }

  footprints.for_each_with_span(Footprints::kGathered, [&](int vector) HWY_ATTR {
    const int x = vector * kLanes;
    const Float home = fma(columns(x), footprints.shrink, footprints.column);
    const auto [spread, weight] = share_at(x);
    for (size_t plane = 0; plane < count; ++plane) {
      const Gatherer<Texel, kTaps> gather(planes[plane].levels[level]);
      write(plane, x, gather({fma(load(dx + x), scale, home), y_at(x)}, blur_at(x), spread),
            weight);
    }
  });
}

/// Samples `level` of the planes, with the horizontal blur if there is one.
template <class Texel, SamplingMode kMode, class ShareAt>
HWY_FLATTEN HWY_NOINLINE void sample_stretch(std::span<const SampledPlane> planes, int level,
                                             const Stretch& stretch, Needed needed, BlurMix mix,
                                             const ShareAt& share_at) {
  if (mix.amount.uniform == 0) {
    // Luma is most of the work, and is quicker with no loop over the planes.
    if (planes.size() == 1)
      return sample_vectors<Texel, kMode, 1>(
          planes, level, stretch, needed, 0, [](int) { return Sharp{}; }, share_at);
    return sample_vectors<Texel, kMode, kMostSampledPlanes>(
        planes, level, stretch, needed, 0, [](int) { return Sharp{}; }, share_at);
  }
  const auto blur_at = [&kernel = *mix.blur, amount = mix.amount.from(stretch.from)](int x)
                           HWY_ATTR {
                             return Blurred{kernel, load(amount, x)};
                           };
  sample_vectors<Texel, kMode, kMostSampledPlanes>(planes, level, stretch, needed, mix.blur->reach,
                                                   blur_at, share_at);
}

/// Calls `work` with a value of the type of the texture's texels.
template <class Work>
HWY_INLINE void with_texel_type(const Texture& texture, const Work& work) {
  switch (texture.type) {
    case TexelType::kByte: return work(std::uint8_t{});
    case TexelType::kWord: return work(std::int16_t{});
    case TexelType::kFloat: return work(float{});
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
