// The whole of hazegen's API. docs/library.md is its manual.
#pragma once

#include "hazegen/clip.h"
#include "hazegen/engine.h"
#include "hazegen/error.h"
#include "hazegen/renderer.h"
#include "hazegen/settings.h"

namespace hazegen {

/// Renders a clip to its files, which take their names only once all are complete. Several may run
/// at once. Throws UsageError before any work, Error if the work fails, or Cancelled.
HAZEGEN_API ClipReport render_clip(const Settings& settings, const ClipOutputs& outputs,
                                   const Execution& execution = {},
                                   const ClipControl& control = {});

}  // namespace hazegen
