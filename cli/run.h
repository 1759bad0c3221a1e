// The commands. Each returns when it has succeeded, and otherwise throws.
#pragma once

#include "cli/arguments.h"
#include "cli/request.h"

namespace hazegen::cli {

void run_render(const Arguments& arguments);
void run_sweep(const Arguments& arguments);
void run_presets(const Arguments& arguments);
void run_params(const Arguments& arguments);
void run_info(const Arguments& arguments);
void run_bench(const Arguments& arguments);

/// render_clip, with a progress meter, notices and a stop on signals.
ClipReport render_in_view(const Request& request);

/// "300 frames of 1920x1080 in 2.10 s (142.9 fps, avx2)".
std::string summarise(const ClipReport& report);

/// "r0 4.78 cm, D/r0 4.26, ...". Empty unless the haze is the atmosphere.
std::string describe_seeing(const Params& params);

/// The report as one line of KEY=VALUE, for scripts.
std::string stage_times(const ClipReport& report);

}  // namespace hazegen::cli
