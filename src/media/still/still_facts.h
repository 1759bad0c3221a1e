// What a picture file states and libvips does not pass on.
#pragma once

#include <string_view>

#include "picture/picture_spec.h"

namespace hazegen {

struct TiffFacts {
  bool is_camera_raw = false;
  bool is_plain_ycbcr = false;      ///< Outside JPEG compression, which libvips does not read.
  bool has_unused_channel = false;  ///< An extra channel that is said not to be alpha.
  bool is_premultiplied = false;
  int orientation = 1;
};

struct HeifFacts {
  int primaries = ColourTags::kUnspecified;
  int transfer = ColourTags::kUnspecified;
  int depth = 8;
  bool is_premultiplied = false;
};

/// These two give the defaults for a file that is damaged.
TiffFacts tiff_facts(std::string_view file);
HeifFacts heif_facts(std::string_view file);

/// Adds what the cICP, gAMA and cHRM chunks say, in the order of precedence that PNG gives them.
void add_png_colours(std::string_view file, ColourModel model, ColourTags& tags);

}  // namespace hazegen
