#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace hazegen {

/// How work runs. Neither choice is part of the look.
struct Execution {
  int threads = 0;              ///< 0 uses every core.
  std::string target = "auto";  ///< "auto", "reference", or an instruction set such as "avx2".
};

/// Where a clip goes. The extension picks the format; an empty path is not written.
struct ClipOutputs {
  std::string out;
  std::string flow_out;
  std::string stmap_out;
  std::string mask_out;
  std::string clean_out;
  bool overwrite = false;  ///< Allows replacing existing outputs. Inputs are never replaced.
  /// Without `overwrite`, the only files that may be replaced: those that a user agreed to.
  std::vector<std::string> replaceable;
  std::string tilt_out;
  std::string blur_out;
  std::string inverse_flow_out;
  std::string motion_out;
  std::string valid_out;
  std::string depth_out;
};

/// A member of ClipOutputs that names a file, for front ends to make a flag or a control of.
struct OutputSpec {
  std::string_view name;
  std::string ClipOutputs::*path;
  std::string_view help;
};

/// The main output comes first.
inline constexpr std::array<OutputSpec, 11> kOutputTable{{
    {"out", &ClipOutputs::out,
     "The extension picks the format: .mp4, .mov, .mkv, .webm, .gif, .y4m, .png or .exr for one "
     "frame, ####.png or %04d.png for a sequence, or - for Y4M on stdout"},
    {"flow-out", &ClipOutputs::flow_out,
     "The mean displacement in pixels, as %04d.flo, or as red and green in a .png"},
    {"stmap-out", &ClipOutputs::stmap_out, "The warp as an ST map for compositors, as %04d.exr"},
    {"mask-out", &ClipOutputs::mask_out, "Where the haze acts, as a picture or video"},
    {"clean-out", &ClipOutputs::clean_out, "The same frames without the haze"},
    {"tilt-out", &ClipOutputs::tilt_out, "The same frames warped by the flow, with no blur"},
    {"blur-out", &ClipOutputs::blur_out, "The sigma of the blur in pixels, as %04d.exr"},
    {"inverse-flow-out", &ClipOutputs::inverse_flow_out,
     "The flow that warps a frame back onto the clean one, as %04d.flo or .png"},
    {"motion-out", &ClipOutputs::motion_out,
     "The haze's optical flow from each frame to the next, as %04d.flo or .png"},
    {"valid-out", &ClipOutputs::valid_out,
     "White where the flow and its inverse hold; black where the warp folds or leaves the picture"},
    {"depth-out", &ClipOutputs::depth_out, "The desert's depth in metres, as %04d.exr"},
}};

struct Progress {
  std::int64_t frames_done = 0;
  std::int64_t frames_total = 0;  ///< 0 when the input does not say how long it is.
};

/// A complete file that is about to be renamed.
struct StagedFile {
  std::string temporary;
  std::string path;
};

/// How the caller follows and stops a clip. The callbacks may run on any thread, one at a time.
struct ClipControl {
  std::function<void(const Progress&)> on_progress;
  /// Receives what the user should know, such as a column added to make the width even.
  std::function<void(const std::string&)> on_notice;
  /// Runs once all the files are complete, before any takes its name. If it throws, none does.
  std::function<void(const std::vector<StagedFile>&)> on_staged;
  std::stop_token stop;
};

/// What a finished clip took. The stages overlap, so their times can add up to more than the whole.
struct ClipReport {
  std::int64_t frames = 0;
  int width = 0;
  int height = 0;
  std::string target;   ///< The kernels that ran.
  std::string encoder;  ///< The ffmpeg arguments that encode as the main output was, if any.
  double seconds = 0;
  double decode_seconds = 0;
  double render_seconds = 0;
  double encode_seconds = 0;
  double fps = 0;  ///< The usual rate, where it varies.
};

}  // namespace hazegen
