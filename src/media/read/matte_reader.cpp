#include "media/read/matte_reader.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "hazegen/text.h"
#include "media/colour/resample.h"

namespace hazegen {
namespace {

/// Renderers mark the sky with infinity, 1e10, or the largest half.
bool is_sky_depth(float value) { return !(std::abs(value) < 1e9F) || value == 65504; }

/// The luma of the stored values, whatever their curve.
Picture luma_of(const Picture& picture, const PixelFormat& format) {
  Picture colours = colours_of(picture);
  if (picture.format.model == ColourModel::kYuv) {
    colours = plane_as_grey(picture, 0);
    colours.format.full_range = picture.format.full_range;
  }
  return transform({colours}, {picture.size, format});
}

Picture alpha_of(const Picture& picture) {
  return plane_as_grey(picture, picture.format.colour_planes());
}

bool has_transparency(const Picture& picture) {
  if (!picture.format.alpha) return false;
  const Picture alpha = luma_of(alpha_of(picture), kMatteFormat);
  for (int y = 0; y < alpha.size.height; ++y) {
    const std::span row(alpha.planes[0].row<std::uint16_t>(y), alpha.size.width);
    if (std::ranges::min(row) < UINT16_MAX) return true;
  }
  return false;
}

struct Interval {
  double near = 0;
  double far = 1;
};

/// From the nearest thing in a float map to the farthest, unless it runs from 0 to 1 already.
Interval own_range(const Picture& map) {
  const Picture depths = luma_of(map, kGreyFloat);
  float least = INFINITY;
  float most = -INFINITY;
  for (int y = 0; y < depths.size.height; ++y) {
    for (const float value : std::span(depths.planes[0].row<float>(y), depths.size.width)) {
      if (is_sky_depth(value)) continue;
      least = std::min(least, value);
      most = std::max(most, value);
    }
  }
  if (least > most || (least >= 0 && most <= 1.001F)) return {};
  if (least == most) return {0, most};
  return most <= 0 ? Interval{most, least} : Interval{least, most};  // Some cameras look down -Z.
}

/// In the values of a float map, or from 0 to 1 for one of whole numbers.
Interval range_to_use(const Picture& first, const DepthRange& given, const std::string& path,
                      const ReaderOptions& options) {
  const bool is_float = first.format.is_float();
  const Interval own = is_float && !(given.near && given.far) ? own_range(first) : Interval{};
  const bool is_fraction = given.far ? *given.far <= 1 && given.near <= 1.0 : given.near < 1.0;
  const double unit = is_float || is_fraction ? 1 : first.format.top_level();
  const Interval range{given.near.value_or(own.near * unit), given.far.value_or(own.far * unit)};
  const auto spelled = [](double value) { return format_number(std::round(value * 1e3) / 1e3); };
  const std::string span = "from " + spelled(range.near) + " to " + spelled(range.far);
  const bool is_turned_round = (range.far - range.near) * (own.far - own.near) < 0;
  if (range.near == range.far || (is_turned_round && !(given.near && given.far))) {
    throw UsageError("--depth-near and --depth-far leave no range in " + quote(path) +
                     ": it would run " + span);
  }
  if ((!given.near && own.near != 0) || (!given.far && own.far != 1)) {
    options.notify("the haze grows " + span + " in the depth map " + quote(path) +
                   "; --depth-near and --depth-far set that range");
  }
  return {range.near / unit, range.far / unit};
}

Picture depth_as_matte(const Picture& map, Interval range) {
  const Picture depths = luma_of(map, kGreyFloat);
  Picture matte = Picture::allocate(map.size, kMatteFormat);
  const auto near = static_cast<float>(range.near);
  const auto scale = static_cast<float>(UINT16_MAX / (range.far - range.near));
  for (int y = 0; y < map.size.height; ++y) {
    std::ranges::transform(
        std::span(depths.planes[0].row<float>(y), map.size.width),
        matte.planes[0].row<std::uint16_t>(y), [=](float value) {
          // In this order NaN is far.
          const float level =
              std::max(0.F, std::min<float>(UINT16_MAX, (value - near) * scale + 0.5F));
          return static_cast<std::uint16_t>(is_sky_depth(value) ? UINT16_MAX : level);
        });
  }
  return matte;
}

Picture framed_matte(Picture matte, Size size, const Framing& framing) {
  const auto scaled = [](const Picture& picture, Size to) {
    return resample(picture, {.size = to, .smoothing = Smoothing::kSoft});
  };
  if (const auto& window = framing.window) {
    matte = part_of(scaled(matte, window->whole), window->left, window->top, window->size);
  }
  return scaled(cropped(matte, framing.crop), size);
}

ReaderOptions matte_options(ReaderOptions options, bool is_depth_map) {
  options.is_depth_map = is_depth_map;
  return options;
}

}  // namespace

std::unique_ptr<VideoReader> open_matte(const std::string& path, Size size, const Framing& framing,
                                        const ReaderOptions& options,
                                        const std::optional<DepthRange>& depth) {
  if (path.empty()) return nullptr;
  auto reader = std::make_unique<VideoReader>(path, matte_options(options, depth.has_value()));
  const PixelFormat& format = reader->info().picture.format;
  std::optional<Interval> range;
  if (depth && (format.is_float() || depth->near || depth->far)) {
    range = range_to_use(reader->upcoming_picture(), *depth, path, options);
  }
  const bool starts_transparent =
      !range && format.alpha && has_transparency(reader->upcoming_picture());
  reader->convert_with([size, framing, range, starts_transparent](const TaggedPicture& frame) {
    const Picture& picture = frame.picture;
    const bool uses_alpha =
        !range && picture.format.alpha && (starts_transparent || has_transparency(picture));
    return framed_matte(range ? depth_as_matte(picture, *range)
                              : luma_of(uses_alpha ? alpha_of(picture) : picture, kMatteFormat),
                        size, framing);
  });
  return reader;
}

}  // namespace hazegen
