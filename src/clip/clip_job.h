// One clip, from its inputs to its files: decode, render and encode in a bounded pipeline.
#pragma once

#include <string>
#include <vector>

#include "hazegen/clip.h"
#include "hazegen/info.h"
#include "hazegen/settings.h"

namespace hazegen {

struct ClipJob {
  Settings settings;
  ClipOutputs outputs;
  Execution execution;
};

/// Throws UsageError for all that can be refused without opening an input: an unknown extension,
/// a codec that the container cannot hold, a bad encoder option, an output that is an input.
/// Writes nothing, and is quick enough to call for each job of a large sweep.
void check_clip(const ClipJob& job);

/// The part of check_clip that does not compare the names of files.
void check_settings(const ClipJob& job);

/// The existing files that the job would replace, which it refuses without `overwrite`.
std::vector<std::string> existing_outputs(const ClipJob& job);

/// The pictures, videos, mattes and overlay that the job reads, with each file of a sequence.
std::vector<std::string> input_files(const ClipJob& job);

/// Checks the job and renders it. Outputs take their names only once all are complete. Throws
/// UsageError, Error or Cancelled. Several jobs may run at once.
ClipReport run_clip(const ClipJob& job, const ClipControl& control);

/// Throws the exception that is being handled as one of the library's own, in a user's words.
[[noreturn]] void rethrow_as_error(const std::stop_token& stop);

}  // namespace hazegen
