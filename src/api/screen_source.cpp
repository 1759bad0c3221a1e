#include "api/screen_source.h"

#include <algorithm>

#include "files/output_files.h"
#include "hazegen/info.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

/// 34 frames of 1280x720, or 3 of 4K.
constexpr std::int64_t kRecentPixels = 32'000'000;
constexpr std::int64_t kMostRecentFrames = 64;
/// A file may round its frames' times to the millisecond.
constexpr double kTimeRounding = 5e-4;

ClipSource open_clip_source(const ClipJob& job) {
  return {job.settings.params(), plan_outputs(job), usable_threads(job.execution.threads),
          std::stop_token(), [](const std::string&) {}};
}

/// The job with one output of this name, and none of the choices that its own format may need.
ClipJob with_plain_output(ClipJob job, const std::string& name) {
  const Params defaults;
  for (const ParamSpec& param : param_table()) {
    if (param.group == "Encoding") job.settings.set(param.name, param.format(defaults));
  }
  job.outputs = {.out = name};
  return job;
}

/// A GIF's frames are what a screen shows: 8-bit sRGB, tone-mapped, and with any alpha.
ClipJob job_for_screen(const ClipJob& job, Size size, Rate rate) {
  ClipJob for_screen = with_plain_output(job, "screen.gif");
  for_screen.settings.set("size", format_size(size)).set("loop", "false");
  // At an even rate the source looks up its first frame by time, as it will all the others.
  for_screen.settings.set("fps", format_rate(rate));
  return for_screen;
}

void refuse_pipes(const Params& params) {
  for (const std::string& name : input_names(params)) {
    if (!is_stream(name)) continue;
    throw UsageError(quote(name) +
                     " is a pipe, which cannot be played back and forth; save it to a file first");
  }
}

}  // namespace

ClipExtent measure_clip(const ClipJob& job) {
  const Params& params = job.settings.params();
  refuse_pipes(params);
  const bool has_output = std::ranges::any_of(
      kOutputTable, [&](const OutputSpec& output) { return !(job.outputs.*output.path).empty(); });
  // A sheet plays as the clip that its tiles are taken from.
  ClipJob clip = has_output && !params.encoding.sheet ? job : with_plain_output(job, "clip.mp4");

  const auto measure = [&] {
    const ClipSource source = open_clip_source(clip);
    const Schedule& schedule = source.schedule();
    return ClipExtent{.size = source.canvas().size,
                      .pixel_aspect = source.canvas().pixel_aspect.value(),
                      .rate = schedule.rate(),
                      .first = schedule.rate().first_frame_from(params.clip.start),
                      .frames = schedule.expected_frames(),
                      .loop_period = schedule.loop_period()};
  };
  ClipExtent extent = measure();
  if (extent.frames == 0) {
    // The video does not say how long it is. For a loop, the schedule reads it to find out.
    clip.settings.set("loop", "true");
    extent.frames = measure().frames;
  }
  return extent;
}

ScreenSource::ScreenSource(const ClipJob& job, const ClipExtent& extent, Size size)
    : extent_(extent),
      // With --fps, the clip too takes whatever shows at the exact time.
      lead_(job.settings.params().clip.fps ? 0 : kTimeRounding),
      job_(job_for_screen(job, size, extent.rate)),
      source_(open_clip_source(job_)),
      most_recent_(std::clamp<std::int64_t>(kRecentPixels / size.area(), 1, kMostRecentFrames)) {}

FrameInputs ScreenSource::inputs_at(std::int64_t frame) {
  if (const FrameInputs* const recent = find_recent(frame)) return *recent;
  // A step back decodes from the last keyframe, so the frames of the next steps are kept on the
  // way.
  if (find_recent(frame + 1)) {
    const auto steps = std::min(frame, static_cast<std::int64_t>(most_recent_ / 4));
    try {
      for (std::int64_t earlier = frame - steps; earlier < frame; ++earlier) read(earlier);
    } catch (const Error&) {
      // Damage counts only in the frame that was asked for.
    }
  }
  return read(frame);
}

const FrameInputs* ScreenSource::find_recent(std::int64_t frame) const {
  const auto found = std::ranges::find(recent_, frame, &decltype(recent_)::value_type::first);
  return found == recent_.end() ? nullptr : &found->second;
}

const FrameInputs& ScreenSource::read(std::int64_t frame) {
  recent_.emplace_back(frame, source_.at(extent_.time_of(frame) + lead_).inputs());
  if (recent_.size() > most_recent_) recent_.pop_front();
  return recent_.back().second;
}

}  // namespace hazegen
