#include "clip/clip_run.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>

#include "clip/output_set.h"
#include "clip/pipeline.h"
#include "core/text.h"
#include "render/frame_renderer.h"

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

/// Enough to keep every thread busy while one frame is read and one written, unless frames are so
/// large that this would take much memory. One frame alone is spread over the threads too.
size_t frames_in_flight(Size size, int threads) {
  constexpr std::int64_t kPixelsInFlight = 40'000'000;
  if (threads == 1) return 1;
  return std::clamp<std::int64_t>(kPixelsInFlight / size.area(), 2, threads + 2);
}

class ClipRun {
 public:
  ClipRun(const ClipJob& job, const std::vector<PlannedOutput>& plan, const OutputFiles::Veto& veto,
          const ClipControl& control)
      : params_(job.look.params()),
        control_(control),
        threads_(usable_threads(job.execution.threads)),
        forward_stop_(control.stop, [this] { abort_.request_stop(); }),
        source_(timed(
            decode_seconds_,
            [&] { return ClipSource(params_, plan, threads_, abort_.get_token(), notifier()); })),
        renderer_(job.look, {canvas().size, canvas().format, canvas().pixel_aspect.value()},
                  job.execution.target, source_.schedule().loop_period()),
        files_(job.outputs.overwrite, abort_.get_token(), veto),
        outputs_(params_, plan, source_, files_, threads_, abort_.get_token(), notifier()),
        frames_(canvas().size, canvas().format),
        flows_(canvas().size, kFlowFormat),
        slots_(frames_in_flight(canvas().size, threads_)) {}

  ClipReport run() {
    run_pipeline({.read = [&](size_t slot) { return read(slots_[slot]); },
                  .process = [&](size_t slot) { render(slots_[slot]); },
                  .write = [&](size_t slot) { write(slots_[slot]); }},
                 slots_.size(), threads_, abort_);
    timed(encode_seconds_, [&] { outputs_.finish(); });
    if (params_.duration && source_.schedule().fell_short()) {
      notifier()(quote(params_.input) + " ends before --duration does, and so does the clip");
    }
    if (frames_done_ < source_.schedule().expected_frames()) report_progress(frames_done_);
    if (control_.on_staged) control_.on_staged(files_.staged());
    files_.commit();
    return {.frames = frames_done_,
            .width = canvas().size.width,
            .height = canvas().size.height,
            .target = std::string(renderer_.target()),
            .encoder = outputs_.encoder_arguments(),
            .decode_seconds = decode_seconds_,
            .render_seconds = render_seconds_,
            .encode_seconds = encode_seconds_};
  }

 private:
  /// One frame on its way through the stages.
  struct Slot {
    SourceFrame source;
    FrameStamp stamp;
    OutputSet::Pending pending;
  };

  const PictureSpec& canvas() const { return source_.canvas(); }

  Notify notifier() {
    return [this](const std::string& notice) {
      const std::lock_guard lock(callback_mutex_);
      if (control_.on_notice) control_.on_notice(notice);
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

  void render(Slot& slot) {
    const SourceFrame source = std::exchange(slot.source, {});
    const FrameInputs inputs = timed(decode_seconds_, [&] { return source.inputs(); });
    const RenderedFrame rendered{.stamp = source.shot.stamp,
                                 .frame = frames_.acquire(),
                                 .clean = outputs_.needs_clean() ? frames_.acquire() : Picture{},
                                 .flow = outputs_.needs_flow() ? flows_.acquire() : Picture{}};
    const auto if_needed = [](const Picture& picture) {
      return picture.storage ? &picture : nullptr;
    };
    timed(render_seconds_, [&] {
      renderer_.render(source.shot.time, inputs,
                       {&rendered.frame, if_needed(rendered.clean), if_needed(rendered.flow)});
    });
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
  std::atomic<double> decode_seconds_ = 0;
  std::atomic<double> render_seconds_ = 0;
  std::atomic<double> encode_seconds_ = 0;
  std::stop_source abort_;  ///< Requested by the caller's stop, or by a failure on any thread.
  std::stop_callback<std::function<void()>> forward_stop_;
  ClipSource source_;
  FrameRenderer renderer_;
  OutputFiles files_;
  OutputSet outputs_;
  PicturePool frames_;
  PicturePool flows_;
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
