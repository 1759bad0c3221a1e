// What it takes to show a picture rightly, beyond its samples.
#pragma once

#include <string>

#include "hazegen/limits.h"
#include "picture/picture.h"

namespace hazegen {

/// Where U and V lie among the luma samples that share them.
enum class ChromaSiting { kLeft, kCentre, kTopLeft };

/// The numbers are the code points of ITU-T H.273, which FFmpeg's enumerations also use.
struct ColourTags {
  static constexpr int kBt709 = 1;
  static constexpr int kUnspecified = 2;
  static constexpr int kBt470 = 5;  ///< As a matrix, the same as kBt601.
  static constexpr int kBt601 = 6;
  static constexpr int kBt2020 = 9;
  static constexpr int kPq = 16;
  static constexpr int kHlg = 18;

  int matrix = kBt709;
  int primaries = kBt709;
  int transfer = kBt709;
  ChromaSiting siting = ChromaSiting::kLeft;
  std::string icc_profile;
  bool is_light = false;  ///< Whether the values are proportional to light, as in EXR.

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

struct TaggedPicture {
  Picture picture;
  ColourTags tags;
};

/// The centred part of a picture that is kept, as fractions of its width and height.
struct Crop {
  double width = 1;
  double height = 1;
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

}  // namespace hazegen
