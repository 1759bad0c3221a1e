#include "media/colour/tone_map.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "media/colour/hdr_rows.h"
#include "media/colour/resample.h"

namespace hazegen {
namespace {

/// PQ's 10,000 nits, in units of reference white. Anything brighter is white.
constexpr float kBrightestLight = 49.26F;

std::span<float> light_row(const Picture& picture, int plane, int y) {
  return {picture.planes[plane].row<float>(y), static_cast<size_t>(picture.size.width)};
}

/// From one set of primaries to another, as zimg converts the three pure colours.
ColourMatrix matrix_between(int from, int to) {
  const Picture pure = Picture::allocate({3, 1}, kRgbFloat);
  for (int i = 0; i < 9; ++i) light_row(pure, i / 3, 0)[i % 3] = i / 3 == i % 3 ? 1 : 0;
  const Picture mixed =
      transform({pure, {.primaries = from, .transfer = ColourTags::kLinear}},
                {pure.size, kRgbFloat, {.primaries = to, .transfer = ColourTags::kLinear}});
  ColourMatrix matrix{};
  for (int i = 0; i < 3; ++i) std::ranges::copy(light_row(mixed, i, 0), matrix[i].begin());
  return matrix;
}

std::array<float, 3> luminance_weights(int primaries) {
  const auto [red, green, blue] = matrix_between(primaries, ColourTags::kBt709);
  std::array<float, 3> weights{};
  for (int i = 0; i < 3; ++i)
    weights[i] = 0.2126F * red[i] + 0.7152F * green[i] + 0.0722F * blue[i];
  return weights;
}

/// In this order NaN becomes 0.
float bounded(float value, float most) { return std::min(most, std::max(0.F, value)); }

/// Leaves finite, non-negative light in BT.709's primaries.
void bring_row_into_gamut(const Picture& from, const std::optional<ColourMatrix>& matrix,
                          const Picture& to, int y) {
  static constexpr float kLargest = 1e9F;
  const float* const red = from.planes[0].row<float>(y);
  const float* const green = from.planes[1].row<float>(y);
  const float* const blue = from.planes[2].row<float>(y);
  for (int i = 0; i < 3; ++i) {
    const std::span<float> result = light_row(to, i, y);
    if (!matrix) {
      std::ranges::transform(light_row(from, i, y), result.begin(),
                             [](float value) { return bounded(value, kLargest); });
      continue;
    }
    const auto [r, g, b] = (*matrix)[i];
    const auto finite = [](float value) { return std::clamp(value, -kLargest, kLargest); };
    for (size_t x = 0; x < result.size(); ++x) {
      result[x] =
          bounded(r * finite(red[x]) + g * finite(green[x]) + b * finite(blue[x]), kLargest);
    }
  }
}

/// Straight alpha cannot hold more light than it has cover, as fire does. There the alpha is raised
/// until the pixel looks right over black, where viewers blend in sRGB's levels.
void unpremultiply_row(std::span<const float> alpha, const Picture& light, int y) {
  const auto as_srgb_level = [](float value) {
    return value < 0.0031308F ? 12.92F * value : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
  };
  const std::array rows{light_row(light, 0, y), light_row(light, 1, y), light_row(light, 2, y)};
  const std::span<float> straight = light_row(light, 3, y);
  for (size_t x = 0; x < alpha.size(); ++x) {
    const float given = bounded(alpha[x], 1);
    const float cover = std::clamp(std::max({rows[0][x], rows[1][x], rows[2][x]}), given, 1.F);
    straight[x] = cover > given ? std::max(cover, as_srgb_level(cover - given)) : given;
    const float gain = 1 / std::max(cover, 1e-12F);
    for (const std::span<float> row : rows) row[x] *= gain;
  }
}

float brightest_sample(const Picture& light) {
  std::vector<float> columns(light.size.width);
  for (int i = 0; i < light.format.colour_planes(); ++i) {
    for (int y = 0; y < light.size.height; ++y) {
      std::ranges::transform(columns, light_row(light, i, y), columns.begin(),
                             [](float a, float b) { return std::max(a, b); });
    }
  }
  return std::ranges::max(columns);
}

/// Some programs save a photograph with an alpha of 0 throughout.
bool has_blank_alpha(const Picture& light) {
  return brightest_sample(plane_as_grey(light, 3)) == 0 && brightest_sample(light) > 0;
}

}  // namespace

TaggedPicture tone_map_hdr(const TaggedPicture& image, Size size, int primaries) {
  const ColourTags& tags = image.tags;
  PixelFormat format = kRgbFloat;
  format.alpha = image.picture.format.alpha;
  Picture signal = transform(image, {size, format, tags});
  // The caller's samples must stay as they are.
  if (signal.storage == image.picture.storage) signal = extended(signal, size);
  show_hdr(signal, {.transfer = tags.transfer,
                    .luminance = luminance_weights(tags.primaries),
                    .to_shown = matrix_between(tags.primaries, primaries),
                    .roll_off = {.knee = 0.5F, .peak = kBrightestLight}});
  return {signal, {.primaries = primaries, .transfer = ColourTags::kBt709}};
}

Picture tone_map_scene(const Picture& light, const ColourTags& tags, bool keeps_alpha) {
  PixelFormat format = kRgbFloat;
  format.alpha =
      keeps_alpha && light.format.alpha && (tags.is_one_of_many || !has_blank_alpha(light));
  Picture shown = Picture::allocate(light.size, format);
  for (int y = 0; y < light.size.height; ++y) {
    bring_row_into_gamut(light, tags.to_bt709, shown, y);
    if (format.alpha) unpremultiply_row(light_row(light, 3, y), shown, y);
  }
  // A peak that followed each frame of a sequence would make its whites flicker.
  const float peak =
      tags.is_one_of_many ? kBrightestLight : std::min(brightest_sample(shown), kBrightestLight);
  constexpr float kWhiteWithRounding = 1.01F;
  if (peak > kWhiteWithRounding) roll_off(shown, {.knee = 0.7F, .peak = peak});
  return shown;
}

}  // namespace hazegen
