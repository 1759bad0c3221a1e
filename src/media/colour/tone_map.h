#pragma once

#include "picture/picture_spec.h"

namespace hazegen {

/// Turns 16-bit RGB in PQ, HLG or linear light into display values, in place. libavfilter maps the
/// tones; the curves on either side are here, since many builds of FFmpeg lack its zscale filter.
void tone_map(const Picture& rgb, const ColourTags& tags);

}  // namespace hazegen
