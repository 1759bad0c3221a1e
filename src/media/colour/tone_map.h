// From unbounded light to light that a display can show. The results are float RGB.
#pragma once

#include "picture/picture_spec.h"

namespace hazegen {

/// For PQ or HLG in any format. The result has this size and these primaries, and BT.1886's curve.
TaggedPicture tone_map_hdr(const TaggedPicture& image, Size size, int primaries);

/// For a scene's linear light, premultiplied if it has alpha. The result has BT.709's primaries. It
/// has straight alpha if `keeps_alpha` and the alpha is of use, and is otherwise shown over black.
Picture tone_map_scene(const Picture& light, const ColourTags& tags, bool keeps_alpha);

}  // namespace hazegen
