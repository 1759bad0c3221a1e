#pragma once

#include <string>

#include "picture/picture_spec.h"

namespace hazegen {

struct ExrChoice {
  std::string layer;           ///< Empty for the finished picture.
  bool prefers_depth = false;  ///< Whether to read the Z pass instead, if there is one.
};

/// One layer of a file, over its display window, as float light. Throws Error, beginning with
/// `failure`.
TaggedPicture decode_exr(std::string bytes, const ExrChoice& choice, const std::string& failure);

}  // namespace hazegen
