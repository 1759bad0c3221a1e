#include "clip/clip_source.h"

#include <algorithm>

#include "hazegen/text.h"
#include "media/colour/convert.h"
#include "media/colour/resample.h"

namespace hazegen {
namespace {

ScheduleNeeds needs_of(const Params& params, const std::vector<PlannedOutput>& outputs) {
  const auto is_numbered = [](const PlannedOutput& output) {
    return output.format.pattern.has_value();
  };
  return {is_single_frame(params, outputs), std::ranges::any_of(outputs, is_numbered)};
}

}  // namespace

std::unique_ptr<VideoReader> open_input(const Params& params, int threads,
                                        const std::stop_token& stop, const Notify& notify) {
  if (params.source.input.empty()) return nullptr;
  return std::make_unique<VideoReader>(
      params.source.input, ReaderOptions{params.clip.fps.value_or(kDefaultRate), threads, stop,
                                         notify, params.source.layer});
}

ClipSource::ClipSource(const Params& params, const std::vector<PlannedOutput>& outputs, int threads,
                       const std::stop_token& stop, const Notify& notify)
    : params_(params),
      input_(open_input(params, threads, stop, notify)),
      outputs_(input_ ? with_codecs_for(input_->info(), params.encoding, outputs) : outputs),
      canvas_(plan_canvas(params, input_ ? &input_->info() : nullptr, outputs_.front(), notify)),
      schedule_(params, input_.get(), needs_of(params, outputs)),
      side_inputs_(params, canvas_.picture, canvas_.framing,
                   ReaderOptions{schedule_.rate(), threads, stop, notify}),
      wants_next_(std::ranges::count(outputs, OutputRole::kMotion, &PlannedOutput::role) > 0),
      stop_(stop) {
  if (input_) {
    if (!params.source.layer.empty() && !input_->info().picture.tags.is_light) {
      notify("--layer has no effect, since the input is not an EXR file");
    }
    input_->convert_with(
        [first = input_->info().picture, canvas = canvas_](const TaggedPicture& frame) {
          return convert_part(letterboxed(frame, first), canvas.picture, canvas.framing);
        });
  }
  first_shot_ = schedule_.next();
  first_number_ = first_shot_.value().stamp.number;

  const PlannedOutput& main = outputs_.front();
  if (main.role != OutputRole::kFrame || !input_ || !input_->info().has_audio) return;
  // Nobody looks for audio in a picture or a GIF.
  if (main.format.container == Container::kY4m) {
    notify("the audio of " + quote(params.source.input) + " is left out, since Y4M holds none");
  } else if (main.format.codec != Codec::kAuto && input_->info().is_pipe) {
    notify("the audio and metadata of " + quote(params.source.input) +
           " are left out, since it comes through a pipe");
  }
}

bool ClipSource::is_reshaped() const {
  return canvas_.framing.window ||
         (input_ && canvas().format.planes() != input_->info().picture.format.planes());
}

// Where the rate varies, only reading the frames tells how long so many of them last.
double ClipSource::measure_length() const {
  const std::unique_ptr<VideoReader> copy = open_input(params_, 1, stop_);
  Schedule schedule(params_, copy.get(), needs_of(params_, outputs_));
  double end = 0;
  while (const std::optional<Shot> shot = schedule.next()) {
    if (stop_.stop_requested()) throw Cancelled();
    end = shot->stamp.time + shot->stamp.duration;
  }
  return end;
}

std::optional<SourceRange> ClipSource::range() const {
  if (!input_) return {};
  const InputInfo& info = input_->info();
  if (info.is_pipe || info.is_still || info.is_picture_file) return {};
  return SourceRange{params_.source.input, info.origin + schedule_.zero(),
                     params_.clip.frames ? measure_length() : params_.clip.duration,
                     !canvas_.framing.keeps_all(), info.first_frame};
}

std::optional<SourceFrame> ClipSource::next() {
  std::optional<Shot> shot = first_shot_ ? std::exchange(first_shot_, {}) : schedule_.next();
  if (!shot) return {};
  SourceFrame frame{*shot, side_inputs_.at(shot->time)};
  if (wants_next_) frame.next_side = side_inputs_.at(shot->next_time);
  return frame;
}

SourceFrame ClipSource::at(double time) {
  return {
      {.time = time, .picture = input_ ? input_->at(time, Access::kRandom).picture : LazyPicture{}},
      side_inputs_.at(time, Access::kRandom)};
}

}  // namespace hazegen
