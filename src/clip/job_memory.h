// How much memory a clip takes at its peak, known before it starts.
#pragma once

#include <cstdint>
#include <optional>

#include "clip/clip_job.h"
#include "media/read/frame_source.h"

namespace hazegen {

/// Reads as little of the job's input as tells its size. Nothing for a scene, a pipe, or a file
/// that cannot be read, which the job itself will report.
std::optional<InputInfo> peek_input(const Params& params);

/// An estimate that errs upwards, in bytes beyond those of an idle process. `input` is what
/// peek_input gave.
std::int64_t peak_memory(const ClipJob& job, const std::optional<InputInfo>& input, int threads);

}  // namespace hazegen
