#pragma once

#include "clip/output_plan.h"

namespace hazegen {

/// Throws UsageError if an output is an input, a protected file or another output, by any link or
/// spelling. A sequence counts as every name that its pattern can give.
void check_files_are_distinct(const ClipJob& job, const std::vector<PlannedOutput>& outputs);

}  // namespace hazegen
