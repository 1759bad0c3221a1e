// The whole of hazegen's API. docs/library.md is its manual.
#pragma once

#include "hazegen/clip.h"
#include "hazegen/engine.h"
#include "hazegen/error.h"
#include "hazegen/info.h"
#include "hazegen/playback.h"
#include "hazegen/renderer.h"
#include "hazegen/settings.h"
#include "hazegen/sweep.h"

namespace hazegen {

/// Renders a clip to its files, which take their names only once all are complete. Several may run
/// at once. Throws UsageError before any work, Error if the work fails, or Cancelled.
HAZEGEN_API ClipReport render_clip(const Settings& settings, const ClipOutputs& outputs,
                                   const Execution& execution = {},
                                   const ClipControl& control = {});

/// Throws what render_clip would refuse before any work, and returns the existing files that it
/// would replace. Writes nothing.
HAZEGEN_API std::vector<std::string> check_clip(const Settings& settings,
                                                const ClipOutputs& outputs,
                                                const Execution& execution = {});

/// The same for Settings::save_preset, where the file must also be none of a clip's `outputs`.
HAZEGEN_API std::vector<std::string> check_preset_file(const Settings& settings,
                                                       const std::string& file,
                                                       const ClipOutputs& outputs = {});

/// Keeps FFmpeg's log off stderr. That log belongs to the whole process, so the library never does
/// this by itself.
HAZEGEN_API void silence_ffmpeg_log();

}  // namespace hazegen
