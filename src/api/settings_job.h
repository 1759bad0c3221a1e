// What the command line checks ahead of the API's calls, to refuse or ask before any work.
#pragma once

#include <string>

#include "clip/clip_job.h"
#include "hazegen/settings.h"

namespace hazegen {

/// The job that render_clip runs. Throws UsageError.
ClipJob make_clip_job(const Settings& settings, const ClipOutputs& outputs,
                      const Execution& execution);

/// The text that Settings::save_preset writes. Throws UsageError if it may never go to this file.
std::string preset_text_for(const Settings& settings, const std::string& file);

}  // namespace hazegen
