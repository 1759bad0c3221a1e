#pragma once

#include "media/picture_spec.h"

namespace hazegen {

/// Turns 16-bit RGB in PQ, HLG or linear light into display values, in place. It needs no zscale
/// filter, which many builds of FFmpeg lack.
void tone_map(const Picture& rgb, const ColourTags& tags);

}  // namespace hazegen
