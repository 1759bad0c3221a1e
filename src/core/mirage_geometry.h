// Lengths, in metres, on which the mirage's rays and the desert's camera must agree.
#pragma once

namespace hazegen {

inline constexpr double kEyeHeight = 1.7;
/// How far off the mirage takes the picture that it reflects to be.
inline constexpr double kBackdropDistance = 6000;

}  // namespace hazegen
