#pragma once

#include "cli/arguments.h"

namespace hazegen::cli {

/// Serves the page until a signal comes, and then throws Cancelled.
void run_preview(const Arguments& arguments);

}  // namespace hazegen::cli
