// What libvips does not read of a TIFF, through libtiff.
#pragma once

#include <string>
#include <string_view>

#include "picture/picture_spec.h"

namespace hazegen {

struct TiffFacts {
  bool is_camera_raw = false;
  bool is_plain_ycbcr = false;      ///< Outside JPEG compression, which libvips does not read.
  bool has_halves = false;          ///< 16-bit floats, which it does not read either.
  bool has_unused_channel = false;  ///< An extra channel that is said not to be alpha.
  bool is_premultiplied = false;
  int orientation = 1;
};

/// The defaults for a file that is damaged.
TiffFacts tiff_facts(std::string_view file);

/// The picture of a file that `has_halves`, as floats, and not yet turned upright. Throws Error,
/// beginning with `failure`.
TaggedPicture decode_half_tiff(std::string_view file, const std::string& failure);

}  // namespace hazegen
