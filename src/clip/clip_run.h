#pragma once

#include "clip/output_plan.h"
#include "files/output_files.h"

namespace hazegen {

/// Renders a job that has passed its checks.
ClipReport render_outputs(const ClipJob& job, const std::vector<PlannedOutput>& plan,
                          const OutputFiles::Veto& veto, const ClipControl& control);

}  // namespace hazegen
