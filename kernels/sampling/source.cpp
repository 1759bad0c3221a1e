#include "kernels/sampling/source.h"

#include <algorithm>
#include <cmath>

#include "kernels/simd/bands.h"

namespace hazegen {
namespace {

/// A word holds a level less this.
constexpr int kWordBias = 0x8000;

std::int16_t to_word(std::uint32_t level) { return static_cast<std::int16_t>(level - kWordBias); }

/// A value that is not finite would spread NaN over all that the filter covers. An infinity is
/// nearly always a half float that overflowed.
float to_finite(float value) {
  constexpr float kLargestHalf = 65504;
  return std::isfinite(value) ? value : std::isnan(value) ? 0 : std::copysign(kLargestHalf, value);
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
  } else if constexpr (sizeof(Sample) == 1) {
    std::copy(samples, end, texture.plane.row(y));
  } else if constexpr (sizeof(Sample) == 2) {
    std::transform(samples, end, words, to_word);
  } else {
    std::transform(samples, end, floats, to_finite);
  }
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
  Texture texture = Texture::acquire(plan.pool, size, type, edge);
  texture.gain = 1 / scale;
  texture.bias = type == TexelType::kWord ? kWordBias / scale : 0;
  for_each_band(plan.threads, size.height, [&](Band band) {
    for (int y = band.first; y < band.last; ++y) {
      fill_one(y, texture);
      extend_sideways(texture, y);
    }
  });
  extend_vertically(texture);
  return texture;
}

}  // namespace

SourceOptions::SourceOptions(const FramePlan& plan)
    : edge(plan.params().optics.edge),
      has_coarse_luma(plan.params().optics.dispersion > 0 && plan.canvas.format.is_subsampled()) {}

Source::Source(const FramePlan& plan, const SourceOptions& options, Picture from)
    : picture(std::move(from)) {
  const PixelFormat& format = picture.format;
  const bool bytes = format.depth == 8;
  const auto fill = bytes               ? fill_row<std::uint8_t>
                    : format.is_float() ? fill_row<float>
                                        : fill_row<std::uint16_t>;
  for (int plane = 0; plane < format.planes(); ++plane) {
    planes.push_back(
        make_texture(plan, picture.planes[plane].size, texel_type(format, plane), options.edge, 1,
                     [&](int y, const Texture& texture) { fill(picture, plane, y, texture); }));
  }
  if (!options.has_coarse_luma) return;
  const auto average =
      bytes ? fill_coarse_luma_row<std::uint8_t> : fill_coarse_luma_row<std::uint16_t>;
  coarse_luma = make_texture(plan, picture.planes[1].size, TexelType::kWord, options.edge,
                             static_cast<float>(1 << (16 - format.depth)),
                             [&](int y, const Texture& texture) { average(picture, y, texture); });
}

}  // namespace hazegen
