// What the page is told. web/preview/server.js gives the same shapes as types.
#pragma once

#include "cli/json.h"
#include "cli/preview/look_maker.h"
#include "hazegen/playback.h"

namespace hazegen::cli::preview {

/// The parameters that the page may set, the main ones first.
Json describe_params();

/// The built-in presets, each with the values that it sets.
Json describe_presets();

/// The command, the clip, and the text of each parameter that acts.
Json describe_look(const Look& look, const ClipExtent& clip);

/// Every number, each plume and their places at one frame, with keyframes and pixels worked out.
Json describe_frame(const Look& look, const ClipExtent& clip, std::int64_t frame);

}  // namespace hazegen::cli::preview
