// The figures are peaks of resident memory, measured with one job to a process and rounded up.
// Unless their names say otherwise, they are bytes for each pixel of an 8-bit frame.
#include "clip/job_memory.h"

#include <algorithm>

#include "clip/canvas.h"
#include "clip/clip_source.h"
#include "clip/pipeline.h"
#include "files/output_files.h"
#include "media/read/picture_source.h"

namespace hazegen {
namespace {

constexpr double kBytesOfAnyJob = 40e6;
constexpr double kPreparedPicture = 10;  ///< The textures or the baked scene.
constexpr double kFrameInFlight = 10;
constexpr double kAtmosphereInFlight = 70;
constexpr double kSideInput = 30;

/// Encoders hold the frames that they look ahead to and refer back to.
double encoder_bytes(const PlannedOutput& output, int threads) {
  const EncoderChoices& choices = output.encoder;
  // Slow presets look further both ways.
  const double effort = choices.preset.empty() && choices.options.empty() ? 1 : 2.5;
  const double for_threads = 8.0 * std::min(threads, 16);
  switch (output.format.codec) {
    case Codec::kH264:
      return (choices.content == Content::kFootage ? 200 : 90) * effort + for_threads;
    case Codec::kHevc: return 200 * effort + for_threads;
    case Codec::kVp9: return 170 * effort + for_threads;
    case Codec::kFfv1: return 160;
    case Codec::kProres:
    case Codec::kProres4444: return 20 + 2 * for_threads;
    case Codec::kAuto: break;
  }
  return output.format.container == Container::kGif ? 50 : 0;
}

/// What an output adds to each frame in flight: its map, and the copies that make a picture's file.
double bytes_in_flight(const PlannedOutput& output) {
  const double map = output.role == OutputRole::kFrame ? 0 : 25;
  if (output.format.container == Container::kExr) return map + 25;
  return map + (output.format.container == Container::kPng ? 22 : 0);
}

/// At the input's own size, which may be far larger than the frame's.
double input_bytes(const InputInfo& input, int frames, int threads) {
  const PixelFormat& format = input.picture.format;
  const double planes = format.is_subsampled() ? 2 : format.planes();
  // A picture is held with its file and one conversion. A decoder keeps references too.
  const int copies = input.is_picture_file ? 3 * (input.is_still ? 1 : frames)
                                           : 12 + frames + 2 * std::min(threads, 8);
  return planes * format.bytes_per_sample() * copies;
}

}  // namespace

std::optional<InputInfo> peek_input(const Params& params) {
  const std::string& path = params.source.input;
  if (path.empty() || is_stream(path)) return {};
  try {
    if (std::optional<InputInfo> still = peek_still(path)) return still;
    return open_input(params, 1, {})->info();
  } catch (const Error&) {
    return {};
  }
}

std::int64_t peak_memory(const ClipJob& job, const std::optional<InputInfo>& input, int threads) {
  const Params& params = job.settings.params();
  std::vector<PlannedOutput> outputs = plan_outputs(job);
  if (input) outputs = with_codecs_for(*input, params.encoding, outputs);
  PictureSpec canvas;
  try {
    canvas = plan_canvas(params, input ? &*input : nullptr, outputs.front(), [](auto&) {}).picture;
  } catch (const UsageError&) {
    return 0;  // The job will be refused as soon as it starts.
  }
  const int frames = is_single_frame(params, outputs)
                         ? 1
                         : static_cast<int>(frames_in_flight(canvas.size, threads));

  const int sample_bytes = canvas.format.bytes_per_sample();
  double per_pixel = (kPreparedPicture + kFrameInFlight * frames) * sample_bytes;
  if (params.haze.field == Haze::kAtmosphere) per_pixel += kAtmosphereInFlight * frames;
  for (const std::string& name : input_names(params)) {
    if (name != params.source.input) per_pixel += kSideInput;
  }
  for (const PlannedOutput& output : outputs) {
    const int tiles = params.encoding.sheet ? static_cast<int>(params.encoding.sheet->area()) : 0;
    per_pixel += encoder_bytes(output, threads) * std::min(sample_bytes, 2) +
                 bytes_in_flight(output) * std::max(frames, tiles) * sample_bytes;
  }
  double bytes = kBytesOfAnyJob + per_pixel * static_cast<double>(canvas.size.area());
  if (input) {
    bytes += input_bytes(*input, frames, threads) * static_cast<double>(input->picture.size.area());
  }
  return static_cast<std::int64_t>(bytes);
}

}  // namespace hazegen
