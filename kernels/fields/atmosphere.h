// The atmosphere's screens, for its tilt and for its blur.
#pragma once

#include <span>

#include "kernels/noise/phase_screen.h"

namespace hazegen {

EddySpectrum spectrum_of(std::span<const LightPath::Octave> octaves);

/// Where the centres of the cones of the plan's points cross a screen, in apertures with y down.
/// `shift` is one of the screen's.
PhaseScreen::Placement cross_screen(const FramePlan& plan, const LightPath::Screen& screen,
                                    double shift, const LoopCopy& copy);

}  // namespace hazegen
