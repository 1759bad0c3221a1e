#include "kernels/sampling/source.h"

#include <algorithm>

#include "kernels/sampling/seeing/linear_light.h"
#include "kernels/simd/samples.h"

namespace hazegen {
namespace {

std::int16_t to_word(std::uint32_t level) {
  return static_cast<std::int16_t>(level - Texture::kWordBias);
}

bool is_multiplied_by_alpha(const PixelFormat& format, int plane) {
  return format.has_straight_alpha() && plane < format.colour_planes();
}

/// The narrowest type that loses nothing, even of a faint pixel's colour times its alpha.
TexelType texel_type(const PixelFormat& format, int plane) {
  const int bits = format.depth * (is_multiplied_by_alpha(format, plane) ? 2 : 1);
  return bits <= 8 ? TexelType::kByte : bits <= 16 ? TexelType::kWord : TexelType::kFloat;
}

template <class Sample>
void fill_row(const Picture& picture, int plane, int y, const Texture& texture) {
  const Sample* const samples = picture.planes[plane].row<Sample>(y);
  const Sample* const end = samples + texture.plane.size.width;
  auto* const words = texture.plane.row<std::int16_t>(y);
  auto* const floats = texture.plane.row<float>(y);
  if (is_multiplied_by_alpha(picture.format, plane)) {
    const Sample* const alphas = picture.planes[picture.format.colour_planes()].row<Sample>(y);
    if constexpr (sizeof(Sample) == 1) {
      std::transform(samples, end, alphas, words,
                     [](Sample level, Sample alpha) { return to_word(level * alpha); });
    } else {
      std::transform(samples, end, alphas, floats,
                     [](float level, float alpha) { return to_finite(level * alpha); });
    }
    return;
  }
  if constexpr (sizeof(Sample) == 1) std::copy(samples, end, texture.plane.row(y));
  if constexpr (sizeof(Sample) == 2) std::transform(samples, end, words, to_word);
  if constexpr (sizeof(Sample) == 4) std::transform(samples, end, floats, to_finite);
}

/// The mean of the luma that each chroma sample covers, scaled to fill a word.
template <class Sample>
void fill_coarse_luma_row(const Picture& picture, int y, const Texture& texture) {
  const PixelFormat& format = picture.format;
  const int top = y << format.chroma_shift_y;
  const Sample* const upper = picture.planes[0].row<Sample>(top);
  const Sample* const lower =
      picture.planes[0].row<Sample>(std::min(top + format.chroma_shift_y, picture.size.height - 1));
  auto* const words = texture.plane.row<std::int16_t>(y);
  const auto mean = [=, shift = 16 - format.depth](int left, int right) {
    return to_word((((upper[left] + upper[right] + lower[left] + lower[right]) << shift) + 2) / 4);
  };
  const int pairs = format.chroma_shift_x * picture.size.width / 2;
  for (int x = 0; x < pairs; ++x) words[x] = mean(2 * x, 2 * x + 1);
  for (int x = pairs; x < texture.plane.size.width; ++x) {
    words[x] = mean(x << format.chroma_shift_x, x << format.chroma_shift_x);
  }
}

/// A texture whose texels hold levels times `scale`, as `fill_one(y, texture)` writes them.
template <class FillRow>
Texture make_texture(const FramePlan& plan, Size size, TexelType type, Edge edge, float scale,
                     const FillRow& fill_one) {
  return Texture::make(plan, size, type, edge, scale, [&](const Texture& texture, Band band) {
    for (int y = band.first; y < band.last; ++y) {
      fill_one(y, texture);
      extend_sideways(plan.target, texture, y);
    }
  });
}

}  // namespace

SourceOptions SourceOptions::of(const FramePlan& plan) {
  const OpticsParams& optics = plan.params().optics;
  const bool is_soft = plan.air.has_round_blur(plan.params());
  if (plan.air.light_path) return {optics.edge, false, is_soft, plan.params().atmosphere.transfer};
  return {optics.edge, optics.dispersion > 0 && plan.canvas.format.is_subsampled(), is_soft};
}

// NOLINTNEXTLINE(misc-no-recursion): once, for the light.
Source::Source(const FramePlan& plan, const SourceOptions& options, Picture from,
               const Picture* holdout)
    : picture(std::move(from)) {
  if (options.to_light) {
    light =
        std::make_unique<const Source>(plan, SourceOptions{options.edge, false, options.is_soft},
                                       to_linear_light(plan, picture), holdout);
    return;
  }
  if (holdout) plate = make_clean_plate(plan.target, plan, picture, *holdout);
  const Picture& warped = background();
  const PixelFormat& format = warped.format;
  const bool bytes = format.depth == 8;
  const auto fill = bytes               ? fill_row<std::uint8_t>
                    : format.is_float() ? fill_row<float>
                                        : fill_row<std::uint16_t>;
  const float top = format.top_level();
  for (int plane = 0; plane < format.planes(); ++plane) {
    Texture texture =
        make_texture(plan, warped.planes[plane].size, texel_type(format, plane), options.edge, 1,
                     [&](int y, const Texture& to) { fill(warped, plane, y, to); });
    planes.emplace_back(plan, std::move(texture),
                        is_multiplied_by_alpha(format, plane) ? top * top : top, options.is_soft);
  }
  if (!options.has_coarse_luma) return;
  const auto average =
      bytes ? fill_coarse_luma_row<std::uint8_t> : fill_coarse_luma_row<std::uint16_t>;
  Texture texture = make_texture(plan, warped.planes[1].size, TexelType::kWord, options.edge,
                                 static_cast<float>(1 << (16 - format.depth)),
                                 [&](int y, const Texture& to) { average(warped, y, to); });
  coarse_luma.emplace(plan, std::move(texture), top, options.is_soft);
}

}  // namespace hazegen
