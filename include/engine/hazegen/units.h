// Sizes, frame rates and colours, and how users write them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "hazegen/error.h"

namespace hazegen {

struct Size {
  int width = 0;
  int height = 0;

  std::int64_t area() const { return std::int64_t{width} * height; }
  bool operator==(const Size&) const = default;
};

/// A typed time this close to a frame's means that frame's.
inline constexpr double kSlackInFrames = 2e-3;

/// Frames per second, as a fraction in lowest terms.
struct HAZEGEN_API Rate {
  int numerator = 30;
  int denominator = 1;

  double per_second() const { return static_cast<double>(numerator) / denominator; }
  double time_of(std::int64_t frame) const {
    return static_cast<double>(frame) * denominator / numerator;
  }
  /// The first frame at or after `seconds`, forgiving the rounding of a typed decimal.
  std::int64_t first_frame_from(double seconds) const;
  bool operator==(const Rate&) const = default;
};

/// Display values, where 1 is white.
struct Colour {
  double r = 0;
  double g = 0;
  double b = 0;

  bool operator==(const Colour&) const = default;
};

/// Whether a frame of this size is within the stated limits.
HAZEGEN_API bool within_limits(Size size);

/// "1920x1080", "1080p" or "4k", within the limits.
HAZEGEN_API std::optional<Size> parse_size(std::string_view text);
/// "30", "30fps", "30000/1001" or "29.97", within the limits. The rounded NTSC rates mean the exact
/// ones.
HAZEGEN_API std::optional<Rate> parse_rate(std::string_view text);
/// "0.8,0.7,0.4", each from 0 to 1, or "#ccb266", with or without the "#".
HAZEGEN_API std::optional<Colour> parse_colour(std::string_view text);

HAZEGEN_API std::string format_size(Size size);
HAZEGEN_API std::string format_rate(Rate rate);
HAZEGEN_API std::string format_colour(Colour colour);

}  // namespace hazegen
