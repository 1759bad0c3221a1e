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

/// The name of the flag that each --vary stands for. Throws UsageError.
std::vector<std::string> varied_names(const Arguments& arguments);

}  // namespace hazegen::cli
