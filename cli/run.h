// The commands. Each returns when it has succeeded, and otherwise throws.
#pragma once

#include "cli/arguments.h"
#include "cli/request.h"

namespace hazegen::cli {

void run_render(const Arguments& arguments);
/// Serves the page until a signal comes, and then throws Cancelled.
void run_preview(const Arguments& arguments);
void run_sweep(const Arguments& arguments);
void run_presets(const Arguments& arguments);
void run_params(const Arguments& arguments);
void run_info(const Arguments& arguments);
void run_bench(const Arguments& arguments);

}  // namespace hazegen::cli
