// Planar images: what the kernels read and write, and what FFmpeg's frames are viewed as.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/units.h"

namespace hazegen {

enum class ColourModel { kYuv, kRgb, kGrey };

/// Planes come in the order Y U V, R G B, or grey; straight alpha follows them.
struct PixelFormat {
  ColourModel model = ColourModel::kYuv;
  /// 8 is stored in bytes, 9 to 16 in the low bits of native 16-bit words, and 32 is float.
  int depth = 8;
  /// 1 halves the U and V planes along that axis. Their samples lie on the left column of each
  /// pair, and midway between its rows, as in H.264. Both are 0 when there is alpha.
  int chroma_shift_x = 0;
  int chroma_shift_y = 0;
  bool alpha = false;
  /// False for video levels (16 to 235 in 8 bits). RGB and alpha are always full range.
  bool full_range = true;
  /// The weights of red and blue in luma: BT.709's unless an input says otherwise.
  double kr = 0.2126;
  double kb = 0.0722;

  int colour_planes() const { return model == ColourModel::kGrey ? 1 : 3; }
  int planes() const { return colour_planes() + (alpha ? 1 : 0); }
  bool is_chroma(int plane) const {
    return model == ColourModel::kYuv && (plane == 1 || plane == 2);
  }
  int bytes_per_sample() const { return depth == 32 ? 4 : (depth + 7) / 8; }
  Size plane_size(Size picture, int plane) const;
  bool operator==(const PixelFormat&) const = default;
};

inline constexpr PixelFormat kYuv420{.chroma_shift_x = 1, .chroma_shift_y = 1, .full_range = false};
inline constexpr PixelFormat kRgb8{.model = ColourModel::kRgb};
/// Mask images, holdouts and depth maps.
inline constexpr PixelFormat kMatteFormat{.model = ColourModel::kGrey, .depth = 16};
/// Three float planes: dx and dy in pixels (x right, y down), and the mask from 0 to 1.
inline constexpr PixelFormat kFlowFormat{.model = ColourModel::kRgb, .depth = 32};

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

/// Rows of an allocated picture start on a multiple of this many bytes, and may be written up to
/// the next multiple of this many samples.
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

  /// A picture with padded rows, which the renderer can write. Its samples are unspecified.
  static Picture allocate(Size size, const PixelFormat& format);
};

/// An input. The renderer prepares it again only when the pointer changes, so a still is cheap.
using SharedPicture = std::shared_ptr<const Picture>;

/// Copies rows `first` up to `last` between planes of one width and sample size.
void copy_rows(const Plane& from, const Plane& to, int bytes_per_sample, int first, int last);
/// The same for all the planes of pictures of one size and format. `first` must be even.
void copy_rows(const Picture& from, const Picture& to, int first, int last);

/// Reuses the memory of pictures that nobody holds any more. Safe to share between threads, and
/// its pictures may outlive it.
class PicturePool {
 public:
  PicturePool(Size size, const PixelFormat& format);

  /// As Picture::allocate.
  Picture acquire() const;

 private:
  struct Spares;

  Size size_;
  PixelFormat format_;
  std::shared_ptr<Spares> spares_;
};

}  // namespace hazegen
