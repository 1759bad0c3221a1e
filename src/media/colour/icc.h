// ICC profiles, through Little CMS. An empty profile stands for sRGB.
#pragma once

#include <string>

#include "picture/picture_spec.h"

namespace hazegen {

/// Whether the profile shows a picture of this model otherwise than sRGB does. One that is damaged,
/// or is for another model, does not: viewers pass over it.
bool differs_from_srgb(const std::string& profile, ColourModel model);

/// Takes RGB of 8 or 16 bits from one profile to another. `from` may be for grey.
Picture apply_profiles(const Picture& rgb, const std::string& from, const std::string& to);

/// The x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;
inline constexpr Chromaticities kSrgbChromaticities{0.3127, 0.329, 0.64, 0.33,
                                                    0.3,    0.6,   0.15, 0.06};

/// A profile for grey or RGB. By default it has sRGB's curve and sRGB's chromaticities. Empty if
/// these make no profile.
std::string make_profile(ColourModel model, std::optional<double> gamma,
                         const std::optional<Chromaticities>& chromaticities);

}  // namespace hazegen
