#include "clip/clip_source.h"

#include <algorithm>
#include <cmath>

#include "hazegen/text.h"
#include "media/colour/convert.h"
#include "media/colour/resample.h"

namespace hazegen {
namespace {

/// Fits an input to another size without distorting it: what sticks out is cropped.
Crop fit_to_size(PictureSpec& picture, Size size) {
  const double scale_x = 1.0 * size.width / picture.size.width;
  const double scale_y = 1.0 * size.height / picture.size.height;
  // Sizes are rounded to whole, and often even, numbers.
  const auto is_same_shape = [&](double excess) {
    return std::abs(excess - 1) * std::min(size.width, size.height) <= 1;
  };
  picture.size = size;
  if (is_same_shape(scale_y / scale_x)) return {};

  const double excess = picture.pixel_aspect.value() * scale_y / scale_x;
  picture.pixel_aspect = {};
  if (is_same_shape(excess)) return {};
  return excess > 1 ? Crop{.width = 1 / excess} : Crop{.height = excess};
}

/// Many viewers take no notice of the pixel shape in a PNG or GIF, so the pixels are made square.
void square_pixels(PictureSpec& picture) {
  const double aspect = std::exchange(picture.pixel_aspect, {}).value();
  const Size square{static_cast<int>(std::min(std::round(picture.size.width * aspect), 1e6)),
                    picture.size.height};
  if (within_limits(square)) {
    picture.size = square;
  } else {
    picture.size.height = std::clamp(static_cast<int>(std::lround(picture.size.height / aspect)), 1,
                                     picture.size.height);
  }
}

/// The size of a still in a clip that players open: within 4K, on its side if it is upright.
Size playable_size(Size size) {
  const auto [short_side, long_side] = std::minmax(size.width, size.height);
  if (long_side <= 4096 && short_side <= 2160) return size;
  const double scale = std::min(3840.0 / long_side, 2160.0 / short_side);
  const auto scaled = [=](int length) {
    return 2 * std::max(static_cast<int>(std::lround(length * scale / 2)), 1);
  };
  return {scaled(size.width), scaled(size.height)};
}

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
      canvas_(input_ ? input_->info().picture
                     : PictureSpec{params.clip.size.value_or(kDefaultSize), kYuv420}),
      schedule_(params, input_.get(), needs_of(params, outputs)) {
  if (!params.source.layer.empty() && !canvas_.tags.is_light) {
    notify("--layer has no effect, since the input is not an EXR file");
  }
  const Crop crop = shape_canvas(notify);
  if (input_) {
    input_->convert_with(
        [first = input_->info().picture, canvas = canvas_, crop](const TaggedPicture& frame) {
          return convert(letterboxed(frame, first), canvas, crop);
        });
  }
  const MatteParams& mattes = params.mattes;
  const auto open_matte = [&](size_t index, const std::string& path,
                              const std::optional<DepthRange>& depth) {
    if (path.empty()) return;
    mattes_[index].emplace(path, MatteFraming{canvas_.size, crop},
                           ReaderOptions{schedule_.rate(), threads, stop, notify}, depth);
  };
  open_matte(0, mattes.mask_image, {});
  open_matte(1, mattes.holdout, {});
  open_matte(2, mattes.depth, DepthRange{mattes.depth_near, mattes.depth_far});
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

Crop ClipSource::shape_canvas(const Notify& notify) {
  const PlannedOutput& main = outputs_.front();
  const Container container = main.format.container;
  const std::string input = quote(params_.source.input);
  const Crop crop = params_.clip.size ? fit_to_size(canvas_, *params_.clip.size) : Crop{};
  is_cropped_ = crop.width < 1 || crop.height < 1;
  if (is_cropped_) {
    notify("--size " + format_size(canvas_.size) + " has another shape than " + input +
           ", so its " + (crop.width < 1 ? "sides are" : "top and bottom are") + " cropped");
  }
  if (input_ && !params_.clip.size) {
    if (container == Container::kPng || container == Container::kGif) square_pixels(canvas_);
    const Size playable = playable_size(canvas_.size);
    const bool is_for_players = is_for_delivery(main.format.codec) || container == Container::kGif;
    if (input_->info().is_still && is_for_players && playable != canvas_.size) {
      notify(input + " is " + format_size(canvas_.size) +
             ", which few players open, so the clip is " + format_size(playable) +
             "; --size gives another size");
      canvas_.size = playable;
    }
  }
  if (shows_frames(main.role)) canvas_ = stored_spec(main.format, canvas_);
  if (!input_) canvas_.tags.is_light = false;
  return crop;
}

std::optional<SourceRange> ClipSource::range() const {
  if (!input_) return {};
  const InputInfo& info = input_->info();
  if (info.is_pipe || info.is_still || info.is_picture_file) return {};
  return SourceRange{params_.source.input, info.origin + schedule_.zero(), params_.clip.duration,
                     is_cropped_, info.first_frame};
}

std::optional<SourceFrame> ClipSource::next() {
  std::optional<Shot> shot = first_shot_ ? std::exchange(first_shot_, {}) : schedule_.next();
  if (!shot) return {};
  SourceFrame frame{*shot};
  for (size_t i = 0; i < mattes_.size(); ++i) {
    if (auto& matte = mattes_[i]) frame.mattes[i] = matte->at(shot->time);
  }
  return frame;
}

}  // namespace hazegen
