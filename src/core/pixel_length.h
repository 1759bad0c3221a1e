#pragma once

#include <optional>

#include "hazegen/quantity.h"

namespace hazegen {

/// A length in pixels in its parameter's unit, or a stand-in while the frame is not known. Throws
/// UsageError if it is out of range in this frame, or else in every frame.
double from_pixels(const ParamSpec& param, double pixels, std::optional<Size> frame);

}  // namespace hazegen
