// What a HEIF or a PNG states and libvips does not pass on.
#pragma once

#include <string_view>

#include "picture/picture_spec.h"

namespace hazegen {

struct HeifFacts {
  bool is_readable = false;
  int primaries = ColourTags::kUnspecified;
  int transfer = ColourTags::kUnspecified;
  int depth = 8;
  bool is_premultiplied = false;
};

/// The defaults for a file that is damaged.
HeifFacts heif_facts(std::string_view file);

/// Adds what the cICP, gAMA and cHRM chunks say, in the order of precedence that PNG gives them.
void add_png_colours(std::string_view file, ColourModel model, ColourTags& tags);

}  // namespace hazegen
