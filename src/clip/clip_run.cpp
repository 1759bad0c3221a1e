#include "clip/clip_run.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <set>

#include "clip/arena_engine.h"
#include "clip/output_set.h"
#include "clip/pipeline.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

/// Adds its own lifetime to a total of seconds.
class StageTimer {
 public:
  explicit StageTimer(std::atomic<double>& total) : total_(total) {}
  ~StageTimer() { total_ += std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  std::atomic<double>& total_;
  Clock::time_point start_ = Clock::now();
};

template <class Work>
auto timed(std::atomic<double>& total, const Work& work) {
  const StageTimer timer(total);
  return work();
}

Transfer transfer_of(const ColourTags& tags) {
  if (tags.is_light || tags.transfer == ColourTags::kLinear) return Transfer::kLinear;
  if (tags.transfer == ColourTags::kPq) return Transfer::kPq;
  return tags.transfer == ColourTags::kHlg ? Transfer::kHlg : Transfer::kSrgb;
}

class ClipRun {
 public:
  ClipRun(const ClipJob& job, const std::vector<PlannedOutput>& plan, const OutputFiles::Veto& veto,
          const ClipControl& control)
      : params_(job.settings.params()),
        control_(control),
        threads_(usable_threads(job.execution.threads)),
        forward_stop_(control.stop, [this] { abort_.request_stop(); }),
        source_(timed(
            decode_seconds_,
            [&] { return ClipSource(params_, plan, threads_, abort_.get_token(), notifier()); })),
        settings_(job.settings.for_frame(canvas().size)),
        loop_period_(source_.schedule().loop_period()),
        engine_(job.execution.target),
        files_(job.outputs.overwrite, abort_.get_token(), veto, job.outputs.replaceable),
        outputs_(settings_.params(), source_, files_, threads_, abort_.get_token(), notifier()),
        slots_(frames_in_flight(canvas().size, threads_)) {}

  ClipReport run() {
    run_pipeline({.read = [&](size_t slot) { return read(slots_[slot]); },
                  .process = [&](size_t slot) { render(slots_[slot]); },
                  .write = [&](size_t slot) { write(slots_[slot]); }},
                 slots_.size(), threads_, abort_);
    timed(encode_seconds_, [&] { outputs_.finish(); });
    if (params_.clip.duration && source_.schedule().fell_short()) {
      notifier()(quote(params_.source.input) +
                 " ends before --duration does, and so does the clip");
    }
    if (frames_done_ < source_.schedule().expected_frames()) report_progress(frames_done_);
    if (control_.on_staged) control_.on_staged(files_.staged());
    files_.commit();
    return {.frames = frames_done_,
            .width = canvas().size.width,
            .height = canvas().size.height,
            .target = engine_.target(),
            .encoder = outputs_.encoder_arguments(),
            .decode_seconds = decode_seconds_,
            .render_seconds = render_seconds_,
            .encode_seconds = encode_seconds_,
            .fps = source_.schedule().rate().per_second()};
  }

 private:
  /// One frame on its way through the stages.
  struct Slot {
    SourceFrame source;
    FrameStamp stamp;
    OutputSet::Pending pending;
  };

  const PictureSpec& canvas() const { return source_.canvas(); }

  /// Each frame, and each reading of an input, may bring the same notice.
  Notify notifier() {
    return [this](const std::string& notice) {
      const std::lock_guard lock(callback_mutex_);
      if (notices_.insert(notice).second && control_.on_notice) control_.on_notice(notice);
    };
  }

  void report_progress(std::int64_t expected) {
    const std::lock_guard lock(callback_mutex_);
    if (control_.on_progress)
      control_.on_progress({frames_done_, expected == 0 ? 0 : std::max(expected, frames_done_)});
  }

  bool read(Slot& slot) {
    const StageTimer timer(decode_seconds_);
    std::optional<SourceFrame> frame = source_.next();
    if (frame) slot.source = std::move(*frame);
    return frame.has_value();
  }

  void draw(double time, FrameInputs inputs, const FrameOutputs& outputs) {
    inputs.pixel_aspect = canvas().pixel_aspect.value();
    const StageTimer timer(render_seconds_);
    Moment moment = settings_.at(std::clamp(time, 0.0, kMaxTime + 1), loop_period_);
    Transfer& transfer = moment.params.atmosphere.transfer;
    if (transfer == Transfer::kAuto) transfer = transfer_of(canvas().tags);
    engine_.draw(moment, inputs, outputs);
  }

  // The next frame's flow is drawn again here, so that no frame waits for another.
  void draw_motion(const SourceFrame& source, const RenderedFrame& rendered) {
    const Picture next_flow = pool_.acquire(canvas().size, kVectorFloat);
    // A scene's bake is keyed on the frame's format, so the frame keeps it.
    const Picture next_frame =
        params_.source.input.empty() ? pool_.acquire(canvas().size, canvas().format) : Picture{};
    draw(source.shot.next_time, timed(decode_seconds_, [&] { return source.next_inputs(); }),
         {.frame = view_of(next_frame), .flow = view_of(next_flow)});
    const StageTimer timer(render_seconds_);
    engine_.motion(view_of(rendered[OutputRole::kFlow]), view_of(next_flow),
                   view_of(rendered[OutputRole::kMotion]));
  }

  bool needs(OutputRole role) const {
    return outputs_.has(role) || (role == OutputRole::kFrame && params_.source.input.empty()) ||
           (role == OutputRole::kFlow && outputs_.has(OutputRole::kMotion));
  }

  void render(Slot& slot) {
    const SourceFrame source = std::exchange(slot.source, {});
    const FrameInputs inputs = timed(decode_seconds_, [&] { return source.inputs(); });
    RenderedFrame rendered{.stamp = source.shot.stamp,
                           .exr_origin = source.shot.picture.exr_origin()};
    FrameOutputs views;
    for (size_t i = 0; i < kRoleCount; ++i) {
      if (!needs(static_cast<OutputRole>(i))) continue;
      const RoleSpec& role = kRoles[i];
      rendered.pictures[i] = pool_.acquire(canvas().size, role.format.value_or(canvas().format));
      if (role.view) views.*role.view = view_of(rendered.pictures[i]);
    }
    draw(source.shot.time, inputs, views);
    if (outputs_.has(OutputRole::kMotion)) draw_motion(source, rendered);
    slot.stamp = rendered.stamp;
    slot.pending = timed(encode_seconds_, [&] { return outputs_.begin_writing(rendered); });
  }

  void write(Slot& slot) {
    timed(encode_seconds_,
          [&] { outputs_.end_writing(std::exchange(slot.pending, {}), slot.stamp); });
    ++frames_done_;
    report_progress(source_.schedule().expected_frames());
  }

  const Params& params_;
  const ClipControl& control_;
  int threads_;
  std::mutex callback_mutex_;
  std::set<std::string> notices_;
  std::atomic<double> decode_seconds_ = 0;
  std::atomic<double> render_seconds_ = 0;
  std::atomic<double> encode_seconds_ = 0;
  std::stop_source abort_;  ///< Requested by the caller's stop, or by a failure on any thread.
  std::stop_callback<std::function<void()>> forward_stop_;
  ClipSource source_;
  Settings settings_;  ///< With lengths in pixels converted for the canvas.
  double loop_period_;
  ArenaEngine engine_;
  OutputFiles files_;
  OutputSet outputs_;
  PicturePool pool_;
  std::vector<Slot> slots_;
  std::int64_t frames_done_ = 0;
};

}  // namespace

ClipReport render_outputs(const ClipJob& job, const std::vector<PlannedOutput>& plan,
                          const OutputFiles::Veto& veto, const ClipControl& control) {
  std::atomic<double> seconds = 0;
  ClipReport report = timed(seconds, [&] { return ClipRun(job, plan, veto, control).run(); });
  report.seconds = seconds;
  return report;
}

}  // namespace hazegen
