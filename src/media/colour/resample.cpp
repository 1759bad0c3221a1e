#include "media/colour/resample.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace hazegen {
namespace {

int black_level(const PixelFormat& format, int plane) {
  if (format.is_float() || plane == format.colour_planes()) return 0;
  if (format.is_chroma(plane)) return 128 << (format.depth - 8);
  return format.full_range ? 0 : 16 << (format.depth - 8);
}

Picture black_picture(Size size, const PixelFormat& format) {
  Picture picture = Picture::allocate(size, format);
  for (int i = 0; i < format.planes(); ++i) {
    const Plane& plane = picture.planes[i];
    const std::ptrdiff_t bytes = plane.stride * plane.size.height;
    if (format.bytes_per_sample() == 2) {
      std::fill_n(plane.row<std::uint16_t>(0), bytes / 2, black_level(format, i));
    } else {
      std::fill_n(plane.data, bytes, black_level(format, i));
    }
  }
  return picture;
}

double shown_aspect(const PictureSpec& spec) {
  return spec.pixel_aspect.value() * spec.size.width / spec.size.height;
}

}  // namespace

Picture resample(const Picture& picture, const Resampling& to) {
  PixelFormat format = picture.format;
  format.chroma_shift_x = to.chroma_shift_x;
  format.chroma_shift_y = to.chroma_shift_y;
  return transform({picture, {.siting = to.from_siting}}, {to.size, format}, to.smoothing);
}

Picture cropped(const Picture& picture, Crop crop) {
  const PixelFormat& format = picture.format;
  // A whole number of chroma samples, which leaves at least one pixel.
  const auto margin = [](int length, double kept, int shift) {
    const auto pixels = static_cast<int>(std::lround(length * (1 - kept) / 2));
    return std::min(pixels, (length - 1) / 2) >> shift << shift;
  };
  const int left = margin(picture.size.width, crop.width, format.chroma_shift_x);
  const int top = margin(picture.size.height, crop.height, format.chroma_shift_y);
  return part_of(picture, left, top,
                 {picture.size.width - 2 * left, picture.size.height - 2 * top});
}

Size size_in_square_pixels(const PictureSpec& picture) {
  const auto [width, height] = picture.size;
  const double aspect = picture.pixel_aspect.value();
  const Size stretched{static_cast<int>(std::min(std::round(width * aspect), 1e6)), height};
  if (within_limits(stretched)) return stretched;
  return {width, std::clamp(static_cast<int>(std::lround(height / aspect)), 1, height)};
}

Picture extended(const Picture& picture, Size size) {
  Picture result = Picture::allocate(size, picture.format);
  const size_t bytes = picture.format.bytes_per_sample();
  for (int i = 0; i < picture.format.planes(); ++i) {
    const Plane& from = picture.planes[i];
    const Plane& to = result.planes[i];
    for (int y = 0; y < to.size.height; ++y) {
      std::uint8_t* const row = to.row(y);
      std::memcpy(row, from.row(std::min(y, from.size.height - 1)), from.size.width * bytes);
      for (int x = from.size.width; x < to.size.width; ++x) {
        std::memcpy(row + x * bytes, row + (x - 1) * bytes, bytes);
      }
    }
  }
  return result;
}

TaggedPicture letterboxed(const TaggedPicture& image, const PictureSpec& frame) {
  constexpr double kRounding = 0.01;  // As between 854x480 and 1280x720, or 1088 rows and 1080.
  PictureSpec inner = image.spec();
  const double wider = shown_aspect(inner) / shown_aspect(frame);
  if (std::abs(wider - 1) < kRounding) return image;

  // Bars are even, so that chroma stays in place.
  const auto bar = [](int length, double filled) {
    const auto pairs = static_cast<int>(std::lround(length * std::max(1 - filled, 0.0) / 4));
    return 2 * std::min(pairs, (length - 1) / 4);
  };
  const int left = bar(frame.size.width, wider);
  const int top = bar(frame.size.height, 1 / wider);
  inner.size = {frame.size.width - 2 * left, frame.size.height - 2 * top};
  const Picture result = black_picture(frame.size, inner.format);
  copy_rows(transform(image, inner), part_of(result, left, top, inner.size), 0, inner.size.height);
  return {result, image.tags, frame.pixel_aspect};
}

}  // namespace hazegen
