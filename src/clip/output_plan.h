// What a job's output names and encoding parameters ask for.
#pragma once

#include <string_view>
#include <vector>

#include "clip/clip_job.h"
#include "media/read/frame_source.h"
#include "media/write/encoder_settings.h"

namespace hazegen {

enum class OutputRole { kFrame, kClean, kTilt, kMask, kFlow, kStmap, kBlur };

/// Whether it is the frame or a version of it, as opposed to a map.
inline bool shows_frames(OutputRole role) { return role <= OutputRole::kTilt; }

struct PlannedOutput {
  OutputRole role;
  std::string_view flag;
  OutputFormat format;
  EncoderChoices encoder;
};

/// The job's outputs, the main one first. Throws UsageError.
std::vector<PlannedOutput> plan_outputs(const ClipJob& job);

/// Where no codec is named, HDR becomes HEVC, and ProRes stays ProRes in a MOV.
std::vector<PlannedOutput> with_codecs_for(const InputInfo& input, const EncodingParams& encoding,
                                           std::vector<PlannedOutput> outputs);

/// Whether the job makes one frame, since no output could hold a second.
bool is_single_frame(const Params& params, const std::vector<PlannedOutput>& outputs);

}  // namespace hazegen
