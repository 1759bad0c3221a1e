#pragma once

#include "clip/output_plan.h"

namespace hazegen {

/// Renders a job that has passed its checks.
ClipReport render_outputs(const ClipJob& job, const std::vector<PlannedOutput>& plan,
                          const ClipControl& control);

}  // namespace hazegen
