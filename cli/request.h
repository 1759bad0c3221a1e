#pragma once

#include "cli/arguments.h"
#include "hazegen/hazegen.h"

namespace hazegen::cli {

/// The arguments of render_clip.
struct Request {
  Settings settings;
  ClipOutputs outputs;
  Execution execution;
};

/// Throws UsageError.
Request read_request(const Arguments& arguments);

}  // namespace hazegen::cli
