#include "clip/arena_engine.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>

namespace hazegen {
namespace {

/// Shares the threads among the frames that are being drawn. In a clip, most have a frame each.
class FrameInFlight {
 public:
  FrameInFlight() : frames_(++count()) {}
  ~FrameInFlight() { --count(); }
  FrameInFlight(const FrameInFlight&) = delete;
  FrameInFlight& operator=(const FrameInFlight&) = delete;

  Threads threads() const {
    return {tbb::this_task_arena::max_concurrency() / frames_,
            [](int tasks, const auto& task) { tbb::parallel_for(0, tasks, task); }};
  }

 private:
  static std::atomic<int>& count() {
    static std::atomic<int> frames = 0;
    return frames;
  }

  int frames_;
};

}  // namespace

void ArenaEngine::draw(const Moment& moment, const FrameInputs& inputs,
                       const FrameOutputs& outputs) const {
  bool is_drawn = false;
  const auto draw_now = [&] {
    const FrameInFlight frame;
    engine_.draw(moment, inputs, outputs, frame.threads());
    is_drawn = true;
  };
  tbb::collaborative_call_once(first_frame_, draw_now);
  if (!is_drawn) draw_now();
}

void ArenaEngine::motion(const ConstImageView& flow, const ConstImageView& next_flow,
                         const ImageView& motion) const {
  const FrameInFlight frame;
  engine_.motion(flow, next_flow, motion, frame.threads());
}

}  // namespace hazegen
