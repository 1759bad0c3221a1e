#include "core/pixel_length.h"

#include <algorithm>
#include <cmath>

#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen {

double from_pixels(const ParamSpec& param, double pixels, std::optional<Size> frame) {
  const auto refuse = [&](const std::string& range) {
    throw UsageError("--" + std::string(param.name) + " takes " + range + ", not " +
                     quote(format_quantity({pixels, true})));
  };
  if (!frame) {
    const auto [least, most] = std::minmax({pixels, pixels / kMaxSide});
    if (most < param.min || least > param.max) refuse(param.accepts());
    // The stand-ins never break the rule that --inner-scale is at most --outer-scale.
    return param.name == "outer-scale" ? param.max : std::clamp(0.0, param.min, param.max);
  }

  const double side = param.unit.starts_with("widths") ? frame->width : frame->height;
  // Rounded, so that each end of the range that the message gives is taken.
  const auto in_pixels = [&](double length) { return std::round(length * side * 1e9) / 1e9; };
  if (pixels < in_pixels(param.min) || pixels > in_pixels(param.max)) {
    refuse(format_number(in_pixels(param.min)) + " to " + format_number(in_pixels(param.max)) +
           "px in a frame of " + format_size(*frame));
  }
  return std::clamp(pixels / side, param.min, param.max);
}

}  // namespace hazegen
