#pragma once

#include <functional>
#include <string>

#include "picture/picture_spec.h"

namespace hazegen {

struct ExrOptions {
  Fraction pixel_aspect;
  Rate rate;
  bool keeps_stated_rate = false;  ///< Whether the origin's own rate comes first.
  bool uses_halves = false;        ///< Otherwise floats, or what the origin has.
  /// Whether the picture is a crop of the origin, or has other channels.
  bool is_reshaped = false;
  std::string failure;  ///< How an error begins.
  /// Hears that the origin's other layers are left out.
  std::function<void()> on_layers_lost;
};

/// A losslessly compressed file of a float picture. A map's x and y become red and green, with no
/// blue. With an `origin`, it is that file with the picture in place of the layer that was read.
std::string encode_exr(const Picture& picture, const ExrOrigin* origin, const ExrOptions& options);

}  // namespace hazegen
