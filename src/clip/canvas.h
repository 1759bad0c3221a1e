// The size and format that a clip's frames are rendered in, and how its input is fitted to them.
#pragma once

#include "clip/output_plan.h"
#include "media/write/writer.h"

namespace hazegen {

struct CanvasPlan {
  /// In the format of the main output, except that a scene is never drawn as linear light.
  PictureSpec picture;
  Framing framing;
};

/// `input` is null for a scene. Throws UsageError for a crop that the input is too small for.
CanvasPlan plan_canvas(const Params& params, const InputInfo* input, const PlannedOutput& main,
                       const Notify& notify);

}  // namespace hazegen
