// Notices about flags that have no effect on the look.
#pragma once

#include "cli/arguments.h"
#include "hazegen/settings.h"
#include "hazegen/sweep.h"

namespace hazegen::cli {

/// Logs one line for each reason.
void note_idle_flags(const Arguments& arguments, const Settings& settings);

/// The same for the flags and varied parameters that act in none of the jobs. Throws UsageError.
void note_idle_flags(const Arguments& arguments, const Sweep& sweep);

}  // namespace hazegen::cli
