// Numbers with units, as people type them: "10s", "1:30", "525nm", "3px".
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hazegen/param_spec.h"

namespace hazegen {

/// A number in its parameter's unit, or a length in pixels, which only a frame's size can convert.
struct Quantity {
  double value = 0;
  bool in_pixels = false;

  bool operator==(const Quantity&) const = default;
};

/// A number, alone or with a unit that suits the parameter. Its range is not checked.
HAZEGEN_API std::optional<Quantity> parse_quantity(const ParamSpec& param, std::string_view text);
/// "0.5" or "3px".
HAZEGEN_API std::string format_quantity(Quantity quantity);

/// "90", "1/60", "500ms", "1m30s", or a timecode.
HAZEGEN_API std::optional<double> parse_seconds(std::string_view text);
/// Whether the text is M:SS or H:MM:SS, where the seconds may have decimals.
HAZEGEN_API bool is_timecode(std::string_view text);

/// Whether the parameter is measured in the frame's widths or heights, and so also takes pixels.
HAZEGEN_API bool takes_pixels(const ParamSpec& param);

}  // namespace hazegen
