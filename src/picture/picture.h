// Planar images: what the kernels read and write, and what FFmpeg's frames are viewed as.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "hazegen/image.h"

namespace hazegen {

/// How mask images, holdouts and depth maps are read from files.
inline constexpr PixelFormat kMatteFormat{.model = ColourModel::kGrey, .depth = 16};

/// A view of one plane's samples.
struct Plane {
  std::uint8_t* data = nullptr;
  std::ptrdiff_t stride = 0;  ///< Bytes from one row to the next.
  Size size;

  template <class Sample = std::uint8_t>
  Sample* row(int y) const {
    return reinterpret_cast<Sample*>(data + y * stride);
  }
};

/// Rows of an allocated picture start on a multiple of this many bytes, and have room up to the
/// next multiple of this many samples.
inline constexpr int kRowAlignment = 64;

constexpr int round_up(int count, int multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

/// Copies share their samples, which live as long as `storage`.
struct Picture {
  Size size;
  PixelFormat format;
  std::array<Plane, 4> planes{};
  std::shared_ptr<void> storage;

  /// A picture with padded rows. Its samples are unspecified.
  static Picture allocate(Size size, const PixelFormat& format);
};

/// A picture that is finished, and will not change.
using SharedPicture = std::shared_ptr<const Picture>;

/// Empty for a default-constructed picture.
ImageView view_of(const Picture& picture);
/// The engine prepares this once for all the frames that use it. Empty for null.
ConstImageView view_of(const SharedPicture& picture);
/// The planes from `first` on, as an image of their own.
ImageView view_of(const Picture& picture, int first, const PixelFormat& format);

/// A view of a rectangle. With subsampling, `left` and `top` are even.
Picture part_of(const Picture& picture, int left, int top, Size size);

/// Copies rows `first` up to `last` between planes of one width and sample size.
void copy_rows(const Plane& from, const Plane& to, int bytes_per_sample, int first, int last);
/// The same for all the planes of pictures of one size and format. `first` must be even.
void copy_rows(const Picture& from, const Picture& to, int first, int last);

/// Reuses the memory of pictures that nobody holds any more. Safe to share between threads, and
/// its pictures may outlive it.
class PicturePool {
 public:
  PicturePool();

  /// As Picture::allocate.
  Picture acquire(Size size, const PixelFormat& format) const;

 private:
  struct Spares;

  std::shared_ptr<Spares> spares_;
};

}  // namespace hazegen
