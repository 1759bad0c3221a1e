// What a job's output names and encoding parameters ask for.
#pragma once

#include <string>
#include <vector>

#include "clip/clip_job.h"
#include "hazegen/engine.h"
#include "media/read/frame_source.h"
#include "media/write/encoder_settings.h"

namespace hazegen {

/// In the order in which an output becomes the main one.
enum class OutputRole {
  kFrame,
  kClean,
  kTilt,
  kMask,
  kValid,
  kFlow,
  kInverseFlow,
  kMotion,
  kStmap,
  kBlur,
  kDepth,
};
inline constexpr size_t kRoleCount = kOutputTable.size();

/// What an output holds, which decides the formats that it takes.
enum class OutputKind {
  kFrames,  ///< The frame, or a version of it.
  kMatte,   ///< From black to white.
  kFlow,    ///< Displacements in pixels.
  kData,    ///< Other numbers, which need floats.
};

struct RoleSpec {
  std::string ClipOutputs::*path;
  OutputKind kind;
  std::optional<PixelFormat> format;  ///< What it is drawn in, unless that is the canvas's.
  ImageView FrameOutputs::*view;      ///< Null for motion, which takes two frames.
};

/// By OutputRole.
inline constexpr std::array<RoleSpec, kRoleCount> kRoles{{
    {&ClipOutputs::out, OutputKind::kFrames, {}, &FrameOutputs::frame},
    {&ClipOutputs::clean_out, OutputKind::kFrames, {}, &FrameOutputs::clean},
    {&ClipOutputs::tilt_out, OutputKind::kFrames, {}, &FrameOutputs::tilt},
    {&ClipOutputs::mask_out, OutputKind::kMatte, kGreyFloat, &FrameOutputs::mask},
    {&ClipOutputs::valid_out, OutputKind::kMatte, kGreyFloat, &FrameOutputs::valid},
    {&ClipOutputs::flow_out, OutputKind::kFlow, kVectorFloat, &FrameOutputs::flow},
    {&ClipOutputs::inverse_flow_out, OutputKind::kFlow, kVectorFloat, &FrameOutputs::inverse_flow},
    {&ClipOutputs::motion_out, OutputKind::kFlow, kVectorFloat, nullptr},
    {&ClipOutputs::stmap_out, OutputKind::kData, kVectorFloat, &FrameOutputs::st_map},
    {&ClipOutputs::blur_out, OutputKind::kData, kGreyFloat, &FrameOutputs::blur},
    {&ClipOutputs::depth_out, OutputKind::kData, kGreyFloat, &FrameOutputs::depth},
}};

inline const RoleSpec& spec_of(OutputRole role) { return kRoles[static_cast<size_t>(role)]; }

struct PlannedOutput {
  OutputRole role;
  std::string flag;
  OutputFormat format;
  EncoderChoices encoder;

  OutputKind kind() const { return spec_of(role).kind; }
};

/// The job's outputs, the main one first. Throws UsageError.
std::vector<PlannedOutput> plan_outputs(const ClipJob& job);

/// Where no codec is named, HDR becomes HEVC, and ProRes stays ProRes in a MOV. A still gets
/// its own tuning.
std::vector<PlannedOutput> with_codecs_for(const InputInfo& input, const EncodingParams& encoding,
                                           std::vector<PlannedOutput> outputs);

/// Whether the job makes one frame, since no output could hold a second.
bool is_single_frame(const Params& params, const std::vector<PlannedOutput>& outputs);

}  // namespace hazegen
