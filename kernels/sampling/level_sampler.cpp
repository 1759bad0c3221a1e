#include <bit>
#include <cmath>

#include "kernels/sampling/pyramid.h"
#include "kernels/sampling/sampler.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/level_sampler.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/row_sampler-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// How far a sigma has come from that of one level to that of the next, from 0 to 1.
class Progress {
 public:
  /// There is no going on from the last level.
  Progress(int from, bool is_last) {
    if (is_last) return;
    slope_ = 1 / (level_sigma(from + 1) - level_sigma(from));
    offset_ = -level_sigma(from) * slope_;
  }

  HWY_INLINE Float operator()(Float sigma) const { return saturate(fma(sigma, slope_, offset_)); }

 private:
  float slope_ = 0;
  float offset_ = 0;
};

/// The least and the most of a Row, for each of its vectors.
struct VectorBounds {
  float* least;
  float* most;

  HWY_INLINE Vec2 of_block(int x) const {
    return {load(least + x / kLanes), load(most + x / kLanes)};
  }
};

/// Returns the bounds of the whole, which may take in the padding.
HWY_INLINE std::pair<float, float> find_bounds(const float* values, int width, VectorBounds out) {
  Vec2 whole{HUGE_VALF, -HUGE_VALF};
  for (int x = 0; x < width; x += kLanes * kLanes) {
    const Vec2 block = values ? bounds_of_block(values, width, x) : Vec2{0.0f, 0.0f};
    store(block.x, out.least + x / kLanes);
    store(block.y, out.most + x / kLanes);
    whole = {min(whole.x, block.x), max(whole.y, block.y)};
  }
  return {hn::GetLane(hn::MinOfLanes(FloatTag{}, whole.x.lanes)),
          hn::GetLane(hn::MaxOfLanes(FloatTag{}, whole.y.lanes))};
}

/// One level's part in a row. A pixel's share of it rises from 0 at the sigma of the level before
/// to 1 at the level's own, and falls to 0 at that of the next.
struct LevelPass {
  const Texture& texture;
  int level;
  float from_sigma;
  float to_sigma;
  bool is_last;
  BlurMix mix;
};

/// Calls `visit(x, sample)` for each vector that has a share of the level. `sample` takes a spread.
template <class Sampler, class Visit>
HWY_INLINE void for_each_needed(const LevelPass& pass, const Sampler& sampler, int width,
                                VectorBounds sigma_bounds, VectorBounds dy_bounds,
                                const Visit& visit) {
  for (int first = 0; first < width; first += kLanes * kLanes) {
    typename Sampler::Spans spans;
    sampler.find_spans(dy_bounds.of_block(first), spans);
    // Going through the bits of a mask skips vectors with no branch to mispredict for each.
    const auto [least, most] = sigma_bounds.of_block(first);
    const Bool needed =
        (most > pass.from_sigma) & (least < pass.to_sigma) &
        (fma(columns(0), float{kLanes}, static_cast<float>(first)) < static_cast<float>(width));
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(FloatTag{}, needed, bytes);
    for (unsigned vectors = bytes[0] | bytes[1] << 8; vectors != 0; vectors &= vectors - 1) {
      const int i = std::countr_zero(vectors);
      visit(first + i * kLanes,
            [&](const auto& spread) HWY_ATTR { return sampler.at(first, i, spans, spread); });
    }
  }
}

/// Level 0, whose filter widens to take the first of the blur.
template <class Texel>
HWY_FLATTEN void set_sharpest(const LevelPass& pass, Filter filter, const RowPositions& positions,
                              const float* sigmas, VectorBounds sigma_bounds,
                              VectorBounds dy_bounds, float* values) {
  with_blur(pass.mix, [&]<class BlurAt>(const BlurAt& blur_at) HWY_ATTR {
    const RowSampler<false, Texel, 4, BlurAt> sampler(pass.texture, positions, 0, blur_at);
    const Progress left(0, pass.is_last);
    const float widest = level_sigma(0);
    const float sharpest = filter == Filter::kCubic ? -1 : 0;
    const auto set = [=](int x, const auto& sample) HWY_ATTR {
      const Float sigma = load(sigmas + x);
      const Float taken = min(sigma, widest);
      store(sample(Spread{taken * taken, sharpest}) * (1.0f - left(sigma)), values + x);
    };
    const int width = positions.columns.count;
    if (!sampler.is_level())
      return for_each_needed(pass, sampler, width, sigma_bounds, dy_bounds, set);
    for (int x = 0; x < width; x += kLanes) {
      set(x, [&](const Spread& spread) HWY_ATTR { return sampler.on_row(x, spread); });
    }
  });
}

/// A sharp filter would be wasted on a blurred level.
template <class Texel>
HWY_FLATTEN void add_blurred(const LevelPass& pass, const RowPositions& positions,
                             const float* sigmas, VectorBounds sigma_bounds, VectorBounds dy_bounds,
                             float* values) {
  with_blur(pass.mix, [&]<class BlurAt>(const BlurAt& blur_at) HWY_ATTR {
    const RowSampler<true, Texel, 2, BlurAt> sampler(pass.texture, positions,
                                                     level_shift(pass.level), blur_at);
    const Progress arrived(pass.level - 1, false);
    const Progress left(pass.level, pass.is_last);
    for_each_needed(pass, sampler, positions.columns.count, sigma_bounds, dy_bounds,
                    [=](int x, const auto& sample) HWY_ATTR {
                      const Float sigma = load(sigmas + x);
                      store(fma(sample(NoSpread{}), arrived(sigma) - left(sigma), load(values + x)),
                            values + x);
                    });
  });
}

}  // namespace

void sample_levels(std::span<const Texture> levels, Filter filter, const RowPositions& positions,
                   const float* sigma, const HorizontalBlur* blurs, Gain amount, const Row& scratch,
                   float* values) {
  const int width = positions.columns.count;
  const int room = round_up(width, kMaxLanes);
  const VectorBounds sigma_bounds{scratch, scratch + room};
  const VectorBounds dy_bounds{scratch + 2 * room, scratch + 3 * room};
  const auto [least, most] = find_bounds(sigma, width, sigma_bounds);
  find_bounds(positions.dy, width, dy_bounds);
  // Otherwise level 0 sets every vector.
  if (most >= level_sigma(1)) std::fill_n(values, room, 0.0f);

  const int last = static_cast<int>(levels.size()) - 1;
  for (int level = 0; level <= last; ++level) {
    const LevelPass pass{levels[level],
                         level,
                         level == 0 ? -1 : level_sigma(level - 1),
                         level == last ? HUGE_VALF : level_sigma(level + 1),
                         level == last,
                         {amount.uniform == 0 ? nullptr : blurs + level, amount}};
    if (most <= pass.from_sigma) break;
    if (least >= pass.to_sigma) continue;
    with_texel_type(pass.texture, [&]<class Texel>(Texel) {
      if (level == 0) {
        set_sharpest<Texel>(pass, filter, positions, sigma, sigma_bounds, dy_bounds, values);
      } else if constexpr (sizeof(Texel) > 1) {  // Only level 0 has bytes.
        add_blurred<Texel>(pass, positions, sigma, sigma_bounds, dy_bounds, values);
      }
    });
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(sample_levels)
#endif
