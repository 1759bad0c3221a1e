// What the commands that render tell the user while they work, and when they are done.
#pragma once

#include <string>

#include "cli/request.h"

namespace hazegen::cli {

/// render_clip, with a progress meter, notices and a stop on signals.
ClipReport render_with_progress(const Request& request);

/// "300 frames of 1920x1080 in 2.10 s (142.9 fps, avx2)".
std::string summarise(const ClipReport& report);

/// "r0 4.78 cm, D/r0 4.26, ...". Empty unless the haze is the atmosphere.
std::string describe_seeing(const Params& params);

/// The report as one line of KEY=VALUE, for scripts.
std::string stage_times(const ClipReport& report);

}  // namespace hazegen::cli
