#include "media/av/interleaved.h"

#include <algorithm>
#include <cstring>

namespace hazegen {
namespace {

/// Copies samples that lie `from_step` bytes apart to places `to_step` bytes apart.
template <class Sample>
void copy_spaced(const std::uint8_t* from, int from_step, std::uint8_t* to, int to_step, int count,
                 bool swap_bytes) {
  for (int i = 0; i < count; ++i, from += from_step, to += to_step) {
    Sample sample;
    std::memcpy(&sample, from, sizeof sample);
    if (sizeof sample == 2 && swap_bytes) sample = static_cast<Sample>(sample << 8 | sample >> 8);
    std::memcpy(to, &sample, sizeof sample);
  }
}

void exchange_channels(const Picture& picture, const InterleavedImage& image, bool to_image) {
  const int bytes = image.depth / 8;
  const int pixel_bytes = bytes * image.samples_per_pixel;
  const auto copy = bytes == 1 ? copy_spaced<std::uint8_t> : copy_spaced<std::uint16_t>;
  for (int y = 0; y < image.size.height; ++y) {
    for (int channel = 0; channel < image.channels; ++channel) {
      std::uint8_t* const planar = picture.planes[channel].row(y);
      std::uint8_t* const mixed = image.data + y * image.stride + image.order[channel] * bytes;
      if (to_image) {
        copy(planar, bytes, mixed, pixel_bytes, image.size.width, image.swap_bytes);
      } else {
        copy(mixed, pixel_bytes, planar, bytes, image.size.width, image.swap_bytes);
      }
    }
  }
}

}  // namespace

Picture deinterleave(const InterleavedImage& image) {
  Picture picture = Picture::allocate(image.size, image.format());
  deinterleave(image, picture);
  return picture;
}

void deinterleave(const InterleavedImage& image, const Picture& picture) {
  exchange_channels(picture, image, false);
}

void interleave(const Picture& picture, const InterleavedImage& image) {
  exchange_channels(picture, image, true);
}

}  // namespace hazegen
