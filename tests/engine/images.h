// Images in a host's memory.
#pragma once

#include <hazegen/engine.h>

#include <cstring>
#include <random>
#include <vector>

namespace hazegen::test {

/// Odd, and wider than the widest vector of bytes.
inline constexpr Size kImageSize{71, 37};

/// Packed planes. A new one is all zero.
struct Image {
  explicit Image(const PixelFormat& its_format, Size its_size = kImageSize)
      : size(its_size),
        format(its_format),
        bytes(size.area() * format.planes() * format.bytes_per_sample()) {}

  ImageView view() { return ImageView::planar(bytes.data(), size, format); }
  /// A sample of a float image.
  float& at(int plane, int x, int y) {
    return reinterpret_cast<float*>(view().channels[plane].row(y))[x];
  }
  bool operator==(const Image&) const = default;

  Size size;
  PixelFormat format;
  std::vector<std::byte> bytes;
};

/// Calls visit(plane, x, y) for each sample.
template <class Visit>
void for_each_sample(const ImageView& view, const Visit& visit) {
  for (int plane = 0; plane < view.format.planes(); ++plane) {
    const Size size = view.format.plane_size(view.size, plane);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) visit(plane, x, y);
    }
  }
}

inline std::byte* address_of(const ImageView& view, int plane, int x, int y) {
  return view.channels[plane].row(y) + x * view.channels[plane].sample_stride;
}

inline Image noise_image(const PixelFormat& format, unsigned seed = 1, Size size = kImageSize) {
  Image image(format, size);
  const ImageView view = image.view();
  std::mt19937 random(seed);
  for_each_sample(view, [&](int plane, int x, int y) {
    const float level = static_cast<float>(random() % 4096) / 4095 * format.top_level();
    const auto store = [&](auto sample) {
      std::memcpy(address_of(view, plane, x, y), &sample, sizeof sample);
    };
    if (format.is_float()) return store(level);
    if (format.depth == 8) return store(static_cast<std::uint8_t>(level));
    store(static_cast<std::uint16_t>(level));
  });
  return image;
}

/// The frame that a new engine draws.
inline Image hazed(const Settings& settings, Image& image, double time = 1) {
  Image frame(image.format, image.size);
  Engine().draw(settings, time, {.image = image.view()}, {.frame = frame.view()});
  return frame;
}

}  // namespace hazegen::test
