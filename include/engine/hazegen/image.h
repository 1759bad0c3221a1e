// Views of images in the caller's memory.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

#include "hazegen/error.h"
#include "hazegen/units.h"

namespace hazegen {

enum class ColourModel {
  kYuv,
  kRgb,
  kGrey,
  kVector,  ///< Not a colour: the x and y of a map.
};

/// The `depth` of float samples.
inline constexpr int kFloatDepth = 32;

/// Channels come in the order Y U V, R G B, grey, or x y; alpha follows them.
struct PixelFormat {
  ColourModel model = ColourModel::kYuv;
  /// 8 is stored in bytes, and 9 to 16 in the low bits of native 16-bit words. In kFloatDepth,
  /// white and opaque are 1, and neutral U and V are 0.
  int depth = 8;
  /// 1 halves U and V along that axis. Their samples lie on the left column of each pair, and
  /// midway between its rows, as in H.264. Both are 0 with alpha, and for floats.
  int chroma_shift_x = 0;
  int chroma_shift_y = 0;
  bool alpha = false;
  /// Whether the colours are already multiplied by the alpha, as in EXR.
  bool premultiplied = false;
  /// False for video levels (16 to 235 in 8 bits). RGB, alpha and floats are always full range.
  bool full_range = true;
  /// The weights of red and blue in luma: BT.709's unless an input says otherwise.
  double kr = 0.2126;
  double kb = 0.0722;

  constexpr int colour_planes() const {
    return model == ColourModel::kGrey ? 1 : model == ColourModel::kVector ? 2 : 3;
  }
  constexpr int planes() const { return colour_planes() + (alpha ? 1 : 0); }
  constexpr bool is_chroma(int plane) const {
    return model == ColourModel::kYuv && (plane == 1 || plane == 2);
  }
  constexpr bool is_subsampled() const { return chroma_shift_x + chroma_shift_y > 0; }
  constexpr bool is_float() const { return depth == kFloatDepth; }
  constexpr bool has_straight_alpha() const { return alpha && !premultiplied; }
  constexpr int bytes_per_sample() const { return (depth + 7) / 8; }
  /// The level of opaque alpha, and of full-range white.
  constexpr float top_level() const {
    return is_float() ? 1.0f : static_cast<float>((1 << depth) - 1);
  }
  constexpr Size plane_size(Size image, int plane) const {
    if (!is_chroma(plane)) return image;
    return {(image.width + chroma_shift_x) >> chroma_shift_x,
            (image.height + chroma_shift_y) >> chroma_shift_y};
  }
  bool operator==(const PixelFormat&) const = default;
};

inline constexpr PixelFormat kYuv420{.chroma_shift_x = 1, .chroma_shift_y = 1, .full_range = false};
inline constexpr PixelFormat kRgb8{.model = ColourModel::kRgb};
inline constexpr PixelFormat kRgba8{.model = ColourModel::kRgb, .alpha = true};
inline constexpr PixelFormat kGrey8{.model = ColourModel::kGrey};
inline constexpr PixelFormat kRgbFloat{.model = ColourModel::kRgb, .depth = kFloatDepth};
inline constexpr PixelFormat kGreyFloat{.model = ColourModel::kGrey, .depth = kFloatDepth};
inline constexpr PixelFormat kVectorFloat{.model = ColourModel::kVector, .depth = kFloatDepth};

/// Each channel has its own address and strides, so planes, interleaved pixels in any order, NV12,
/// bottom-up rows and slices of an array are all views. A default one is empty.
template <class Byte>
struct BasicImageView {
  using Memory = std::conditional_t<std::is_const_v<Byte>, const void, void>;

  /// Strides are in bytes, and may be negative. Nothing needs padding or alignment.
  struct Channel {
    Byte* data = nullptr;  ///< The top left sample.
    std::ptrdiff_t row_stride = 0;
    std::ptrdiff_t sample_stride = 0;

    Byte* row(int y) const { return data + y * row_stride; }
    bool operator==(const Channel&) const = default;
  };

  Size size;
  PixelFormat format;
  std::array<Channel, 4> channels{};

  /// Pixels with their channels side by side, in the format's order. A `row_stride` of 0 packs the
  /// rows. For BGR, swap channels 0 and 2 of the result.
  static BasicImageView interleaved(Memory* pixels, Size size, const PixelFormat& format,
                                    std::ptrdiff_t row_stride = 0) {
    const std::ptrdiff_t pixel = format.planes() * format.bytes_per_sample();
    BasicImageView view{size, format};
    for (int i = 0; i < format.planes(); ++i) {
      view.channels[i] = {static_cast<Byte*>(pixels) + i * format.bytes_per_sample(),
                          row_stride == 0 ? pixel * size.width : row_stride, pixel};
    }
    return view;
  }

  /// One packed plane after another.
  static BasicImageView planar(Memory* planes, Size size, const PixelFormat& format) {
    const std::ptrdiff_t sample = format.bytes_per_sample();
    BasicImageView view{size, format};
    auto* next = static_cast<Byte*>(planes);
    for (int i = 0; i < format.planes(); ++i) {
      const Size plane = format.plane_size(size, i);
      view.channels[i] = {next, sample * plane.width, sample};
      next += sample * plane.area();
    }
    return view;
  }

  bool empty() const { return channels[0].data == nullptr; }
  bool operator==(const BasicImageView&) const = default;
};

using ImageView = BasicImageView<std::byte>;

struct ConstImageView : BasicImageView<const std::byte> {
  /// Optional: an owner of the samples, and a promise that they stay as they are while it lives.
  /// The engine then prepares them once, however many frames are drawn from them.
  std::shared_ptr<const void> unchanging;

  ConstImageView() = default;
  template <class Byte>
  // NOLINTNEXTLINE(google-explicit-constructor): any view can be read.
  ConstImageView(const BasicImageView<Byte>& view, std::shared_ptr<const void> owner = nullptr)
      : BasicImageView{view.size, view.format}, unchanging(std::move(owner)) {
    for (size_t i = 0; i < channels.size(); ++i) {
      const auto& [data, row_stride, sample_stride] = view.channels[i];
      channels[i] = {data, row_stride, sample_stride};
    }
  }

  bool operator==(const ConstImageView&) const = default;
};

/// Copies between two layouts of one size and format, which do not overlap. Throws UsageError.
HAZEGEN_API void copy_image(const ConstImageView& from, const ImageView& to);

}  // namespace hazegen
