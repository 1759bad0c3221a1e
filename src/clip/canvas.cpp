#include "clip/canvas.h"

#include <algorithm>
#include <cmath>

#include "hazegen/text.h"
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

Window place_crop(const Params& params, Size crop, Size whole) {
  if (crop.width > whole.width || crop.height > whole.height) {
    throw UsageError("--crop " + format_size(crop) + " does not fit in " +
                     quote(params.source.input) + ", which is " + format_size(whole));
  }
  const auto offset = [](double place, int room) {
    return static_cast<int>(std::lround(place * room));
  };
  return {whole, offset(params.clip.crop_x, whole.width - crop.width),
          offset(1 - params.clip.crop_y, whole.height - crop.height), crop};
}

void make_playable(const Params& params, const OutputFormat& format, PictureSpec& still,
                   const Notify& notify) {
  const Size playable = playable_size(still.size);
  const bool is_for_players = is_for_delivery(format.codec) || format.container == Container::kGif;
  if (!is_for_players || playable == still.size) return;
  notify(quote(params.source.input) + " is " + format_size(still.size) +
         ", which few players open, so the clip is " + format_size(playable) +
         "; --size gives another size");
  still.size = playable;
}

CanvasPlan frame_input(const Params& params, const InputInfo& input, const OutputFormat& format,
                       const Notify& notify) {
  const ClipParams& clip = params.clip;
  CanvasPlan plan{input.picture};
  PictureSpec& picture = plan.picture;
  // Many viewers take no notice of the pixel shape in a PNG or GIF, so the pixels are made square.
  const bool wants_square_pixels =
      format.container == Container::kPng || format.container == Container::kGif;
  if (wants_square_pixels && !clip.size) {
    picture.size = size_in_square_pixels(picture);
    picture.pixel_aspect = {};
  }
  if (clip.crop) {
    plan.framing.window = place_crop(params, *clip.crop, picture.size);
    picture.size = *clip.crop;
  }
  if (clip.size) {
    const Crop crop = plan.framing.crop = fit_to_size(picture, *clip.size);
    if (crop.width < 1 || crop.height < 1) {
      notify("--size " + format_size(picture.size) + " has another shape than " +
             (clip.crop ? "--crop " + format_size(*clip.crop) : quote(params.source.input)) +
             ", so its " + (crop.width < 1 ? "sides are" : "top and bottom are") + " cropped");
    }
  }
  if (input.is_still && !clip.size && !clip.crop) make_playable(params, format, picture, notify);
  return plan;
}

}  // namespace

CanvasPlan plan_canvas(const Params& params, const InputInfo* input, const PlannedOutput& main,
                       const Notify& notify) {
  CanvasPlan plan = input ? frame_input(params, *input, main.format, notify)
                          : CanvasPlan{{params.clip.size.value_or(kDefaultSize), kYuv420}};
  PictureSpec& picture = plan.picture;
  if (main.kind() == OutputKind::kFrames) {
    picture = stored_spec(main.format, with_channels(picture, params.clip.channels));
  }
  // A video stores grey as YUV, which would hold the colours.
  if (params.clip.channels == OutputChannels::kGrey) {
    picture = with_channels(picture, OutputChannels::kGrey);
  }
  if (!input) picture.tags.is_light = false;
  return plan;
}

}  // namespace hazegen
