// From unbounded light to light that a display can show. Both are linear float RGB.
#pragma once

#include "picture/picture_spec.h"

namespace hazegen {

/// For HDR video, with BT.709's primaries and 1 at reference white. It works in place.
void tone_map_hdr(const Picture& light);

/// For a scene's light, premultiplied if it has alpha. The result has BT.709's primaries. It has
/// straight alpha if `keeps_alpha` and the alpha is of use, and is otherwise shown over black.
Picture tone_map_scene(const Picture& light, const ColourTags& tags, bool keeps_alpha);

}  // namespace hazegen
