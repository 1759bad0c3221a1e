#pragma once

#include "reference/phase.h"

namespace hazegen::reference {

/// The phase of one screen, and its gradient with y down, at a point of the aperture: in apertures
/// from its centre. The cone of light comes from `uv`, and `shift` is one of the screen's.
Phase phase_on_screen(const Frame& frame, const LightPath::Screen& screen, double shift,
                      const std::vector<LightPath::Octave>& octaves, Vec2 uv, Vec2 in_aperture);

}  // namespace hazegen::reference
