// Between pictures and buffers that keep each pixel's channels together.
#pragma once

#include <array>

#include "picture/picture.h"

namespace hazegen {

/// A view of grey, grey and alpha, RGB or RGBA pixels: one to four channels.
struct InterleavedImage {
  std::uint8_t* data = nullptr;
  std::ptrdiff_t stride = 0;  ///< Bytes from one row to the next.
  Size size;
  int channels = 3;
  int depth = 8;  ///< 8 or 16.
  /// The place of each channel in a pixel, in samples.
  std::array<int, 4> order{0, 1, 2, 3};
  int samples_per_pixel = channels;
  bool swap_bytes = false;  ///< Whether 16-bit samples have the other byte order than this CPU's.

  /// The format of a picture with the same channels and depth.
  PixelFormat format() const {
    return {.model = channels < 3 ? ColourModel::kGrey : ColourModel::kRgb,
            .depth = depth,
            .alpha = channels % 2 == 0};
  }
};

/// A new picture in `image.format()`.
Picture deinterleave(const InterleavedImage& image);

/// In these two, `picture` has the image's size and format.
void deinterleave(const InterleavedImage& image, const Picture& picture);
void interleave(const Picture& picture, const InterleavedImage& image);

}  // namespace hazegen
