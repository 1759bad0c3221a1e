#include "hazegen/playback.h"

#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <vector>

#include "api/screen_source.h"
#include "clip/arena_engine.h"
#include "hazegen/info.h"

namespace hazegen {
namespace {

bool reads_same_frames(const Params& a, const Params& b) {
  return a.source == b.source && a.clip == b.clip && a.mattes == b.mattes &&
         a.overlay.file == b.overlay.file && a.encoding == b.encoding;
}

void check_buffers(const PlaybackImages& images) {
  check_frame_size(images.size);
  const std::int64_t pixels = images.size.area();
  const auto is_short = [](std::span<std::byte> buffer, std::int64_t bytes) {
    return !buffer.empty() && std::ssize(buffer) < bytes;
  };
  if (images.frame.empty() || is_short(images.frame, 4 * pixels) ||
      is_short(images.clean, 4 * pixels) || is_short(images.mask, pixels)) {
    throw UsageError("a buffer is too small for a frame of " + format_size(images.size));
  }
}

/// Lets the engine draw the canvas's channels into their places among RGBA pixels.
ImageView view_in_rgba(std::span<std::byte> pixels, const PictureSpec& canvas) {
  if (pixels.empty()) return {};
  const ImageView rgba = ImageView::interleaved(pixels.data(), canvas.size, kRgba8);
  ImageView view{canvas.size, canvas.format};
  const int colours = canvas.format.colour_planes();
  std::copy_n(rgba.channels.begin(), colours, view.channels.begin());
  if (canvas.format.alpha) view.channels[colours] = rgba.channels[3];
  return view;
}

/// Fills in the channels that the canvas lacks.
void complete_rgba(std::span<std::byte> pixels, const PictureSpec& canvas) {
  const std::int64_t bytes = pixels.empty() ? 0 : 4 * canvas.size.area();
  if (canvas.format.model == ColourModel::kGrey) {
    for (std::int64_t i = 0; i < bytes; i += 4) pixels[i + 1] = pixels[i + 2] = pixels[i];
  }
  if (!canvas.format.alpha) {
    for (std::int64_t i = 0; i < bytes; i += 4) pixels[i + 3] = std::byte{255};
  }
}

/// A physical camera is described per pixel. With fewer, larger pixels it sees the same picture.
Moment with_pixels_scaled(Moment moment, double scale) {
  const auto multiply = [](double& value, std::string_view name, double factor) {
    const ParamSpec& param = find_param(name);
    value = std::clamp(value * factor, param.min, param.max);
  };
  AtmosphereParams& camera = moment.params.atmosphere;
  multiply(camera.pixel_pitch, "pixel-pitch", scale);
  multiply(camera.full_well, "full-well", scale * scale);
  multiply(camera.read_noise, "read-noise", 1 / scale);
  return moment;
}

}  // namespace

struct Playback::State {
  State(const ClipOutputs& outputs, const Execution& execution)
      : job{{}, outputs, execution},
        engine(execution.target),
        arena(usable_threads(execution.threads)) {}

  ClipExtent open(const Settings& settings) {
    if (extent && reads_same_frames(settings.params(), job.settings.params())) return *extent;
    const ClipExtent measured = measure_clip({settings, job.outputs, job.execution});
    job.settings = settings;
    source.reset();
    return extent.emplace(measured);
  }

  void draw(const ClipExtent& clip, const Moment& moment, std::int64_t frame,
            const PlaybackImages& images) {
    if (!source || source->canvas().size != images.size) source.emplace(job, clip, images.size);
    mask.resize(images.mask.empty() ? 0 : images.size.area());
    FrameOutputs outputs{view_in_rgba(images.frame, source->canvas()),
                         view_in_rgba(images.clean, source->canvas())};
    if (!mask.empty()) outputs.mask = ImageView::planar(mask.data(), images.size, kGreyFloat);

    engine.draw(with_pixels_scaled(moment, 1.0 * clip.size.height / images.size.height),
                source->inputs_at(frame), outputs);
    complete_rgba(images.frame, source->canvas());
    complete_rgba(images.clean, source->canvas());
    std::ranges::transform(mask, images.mask.begin(), [](float value) {
      return static_cast<std::byte>(static_cast<int>(std::clamp(value * 256, 0.0f, 255.0f)));
    });
  }

  std::mutex mutex;
  ClipJob job;  ///< With the settings that `extent` and `source` were opened for.
  std::optional<ClipExtent> extent;
  std::optional<ScreenSource> source;
  std::vector<float> mask;
  ArenaEngine engine;
  tbb::task_arena arena;
};

Playback::Playback(const ClipOutputs& outputs, const Execution& execution)
    : state_(std::make_unique<State>(outputs, execution)) {}
Playback::Playback(Playback&& other) noexcept = default;
Playback& Playback::operator=(Playback&& other) noexcept = default;
Playback::~Playback() = default;

ClipExtent Playback::extent(const Settings& settings) try {
  const std::lock_guard lock(state_->mutex);
  return state_->open(settings);
} catch (...) {
  rethrow_as_error({});
}

void Playback::draw(const Settings& settings, std::int64_t frame,
                    const PlaybackImages& images) try {
  check_buffers(images);
  const std::lock_guard lock(state_->mutex);
  const ClipExtent clip = state_->open(settings);
  if (frame < 0 || frame >= clip.frames) {
    throw UsageError("the clip has frames 0 to " + std::to_string(clip.frames - 1) + ", not " +
                     std::to_string(frame));
  }
  const Moment moment = settings.for_frame(clip.size).at(clip.time_of(frame), clip.loop_period);
  state_->arena.execute([&] { state_->draw(clip, moment, frame, images); });
} catch (...) {
  rethrow_as_error({});
}

}  // namespace hazegen
