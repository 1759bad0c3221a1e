// What it takes to show a picture rightly, beyond its samples.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "hazegen/limits.h"
#include "picture/picture.h"

namespace hazegen {

/// Where U and V lie among the luma samples that share them.
enum class ChromaSiting { kLeft, kCentre, kTopLeft };

/// Each row gives the weights of red, green and blue in one channel of the result.
using ColourMatrix = std::array<std::array<float, 3>, 3>;

/// The numbers are the code points of ITU-T H.273, which FFmpeg's enumerations also use.
struct ColourTags {
  static constexpr int kBt709 = 1;
  static constexpr int kUnspecified = 2;
  static constexpr int kBt470 = 5;  ///< As a matrix, the same as kBt601.
  static constexpr int kBt601 = 6;
  static constexpr int kLinear = 8;
  static constexpr int kBt2020 = 9;
  static constexpr int kSrgb = 13;
  static constexpr int kPq = 16;
  static constexpr int kHlg = 18;

  int matrix = kBt709;
  int primaries = kBt709;
  int transfer = kBt709;
  ChromaSiting siting = ChromaSiting::kLeft;
  /// Takes the place of the primaries and the transfer.
  std::string icc_profile;
  /// The gAMA, cHRM and cICP chunks that these tags were made from, which a PNG output keeps.
  std::string png_chunks;

  /// Whether the values are a scene's light, with no upper bound, as in EXR.
  bool is_light = false;
  /// For light in other primaries than BT.709's.
  std::optional<ColourMatrix> to_bt709;
  /// Whether light is one frame of many, whose highlights must all roll off alike.
  bool is_one_of_many = false;

  bool is_hdr() const { return transfer == kPq || transfer == kHlg; }
};

struct Fraction {
  int numerator = 1;
  int denominator = 1;

  double value() const { return static_cast<double>(numerator) / denominator; }
};

struct PictureSpec {
  Size size;
  PixelFormat format;
  ColourTags tags;
  Fraction pixel_aspect;  ///< The displayed width of a pixel over its height.
};

/// The EXR file that a picture was read from, with the layers that are not in the picture.
struct ExrOrigin;
using SharedExrOrigin = std::shared_ptr<const ExrOrigin>;

struct TaggedPicture {
  Picture picture;
  ColourTags tags;
  Fraction pixel_aspect;
  SharedExrOrigin exr_origin;

  PictureSpec spec() const { return {picture.size, picture.format, tags, pixel_aspect}; }
};

/// The centred part of a picture that is kept, as fractions of its width and height.
struct Crop {
  double width = 1;
  double height = 1;
};

/// A rectangle of a picture that has the size `whole`, in pixels from its top left corner.
struct Window {
  Size whole;
  int left = 0;
  int top = 0;
  Size size;
};

/// The part of an input that fills the frame: the window if there is one, and the crop of that.
struct Framing {
  std::optional<Window> window;
  Crop crop;

  bool keeps_all() const {
    return (!window || window->size == window->whole) && crop.width == 1 && crop.height == 1;
  }
};

/// The matrix that players assume when a video names none: BT.601 up to standard definition.
inline int assumed_matrix(Size size) {
  return size.width >= 1280 || size.height > 576 ? ColourTags::kBt709 : ColourTags::kBt601;
}

/// How a message ends that refuses a picture's size.
inline std::string past_size_limit() {
  return "past the limit of " + std::to_string(kMaxSide) + " a side and " +
         std::to_string(kMaxPixels) + " pixels";
}

/// Throws Error, beginning with `failure`, for a picture past the limits.
inline void check_picture_size(Size size, const std::string& failure) {
  if (within_limits(size)) return;
  throw Error(failure + ": its size, " + format_size(size) + ", is " + past_size_limit());
}

/// The same format with U and V at full size.
inline PixelFormat without_subsampling(PixelFormat format) {
  format.chroma_shift_x = format.chroma_shift_y = 0;
  return format;
}

/// One plane of a picture, as a grey picture that shares its samples.
inline Picture plane_as_grey(const Picture& picture, int plane) {
  return {.size = picture.planes[plane].size,
          .format = {.model = ColourModel::kGrey, .depth = picture.format.depth},
          .planes = {picture.planes[plane]},
          .storage = picture.storage};
}

/// The same samples without their alpha.
inline Picture colours_of(Picture picture) {
  picture.format.alpha = picture.format.premultiplied = false;
  return picture;
}

}  // namespace hazegen
