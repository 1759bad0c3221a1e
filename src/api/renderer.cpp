#include "hazegen/renderer.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <cmath>

#include "api/image_layout.h"
#include "api/shared_matte.h"
#include "clip/pipeline.h"
#include "clip/schedule.h"
#include "config/layers.h"
#include "core/limits.h"
#include "core/text.h"
#include "media/file.h"
#include "render/frame_renderer.h"

namespace hazegen {
namespace {

// The caller's image is an input, which picks the base layer.
Look look_for_images(Layers layers) {
  layers.set("input", kStandardStream);
  return layers.resolve();
}

FrameRenderer make_frame_renderer(const Look& look, const Canvas& canvas, std::string_view target) {
  look.validate();
  const double period = look.params().loop ? Schedule(look.params(), nullptr, {}).loop_period() : 0;
  return {look, canvas, target, period};
}

/// Spreads a copy between a picture and an image over the threads, as views of their rows.
void for_each_band(const Picture& picture, const InterleavedImage& image,
                   void (*copy)(const Picture&, const InterleavedImage&)) {
  constexpr size_t kRowsInBand = 32;
  tbb::parallel_for(tbb::blocked_range(0, image.size.height, kRowsInBand), [&](const auto& rows) {
    InterleavedImage packed = image;
    packed.data += rows.begin() * image.stride;
    packed.size.height = rows.end() - rows.begin();
    Picture planar{.size = packed.size, .format = picture.format};
    for (int i = 0; i < image.channels; ++i) {
      planar.planes[i] = {picture.planes[i].row(rows.begin()), picture.planes[i].stride,
                          packed.size};
    }
    copy(planar, packed);
  });
}

}  // namespace

struct Renderer::State {
  State(const Layers& layers, const ImageLayout& image_layout, const Execution& execution)
      : layout(image_layout),
        canvas(canvas_for(layout)),
        look(layers.resolve()),
        scene(make_frame_renderer(look, canvas, execution.target)),
        warp(make_frame_renderer(look_for_images(layers), canvas, execution.target)),
        mask(open_matte(look.params().mask_image)),
        holdout(open_matte(look.params().holdout)),
        depth(open_matte(look.params().depth)),
        pool(canvas.size, canvas.format),
        arena(usable_threads(execution.threads)) {}

  SharedMatte open_matte(const std::string& path) const {
    return {path, canvas.size, look.params().fps.value_or(kDefaultRate)};
  }

  void draw(double time, const InterleavedImage* image, const InterleavedImage& out) {
    constexpr double kLatest = kMaxStart + kMaxDuration;
    if (std::isnan(time) || time < 0 || time > kLatest) {
      throw UsageError("a frame's time is from 0 to " + format_number(kLatest) + ", not " +
                       format_number(time));
    }
    FrameInputs inputs{nullptr, mask.at(time), holdout.at(time), depth.at(time)};
    const Picture frame = pool.acquire();
    arena.execute([&] {
      if (image) {
        inputs.picture = std::make_shared<const Picture>(pool.acquire());
        for_each_band(*inputs.picture, *image, [](const Picture& to, const InterleavedImage& from) {
          deinterleave(from, to);
        });
      }
      (image ? warp : scene).render(time, inputs, {.frame = &frame});
      for_each_band(frame, out, interleave);
    });
  }

  ImageLayout layout;
  Canvas canvas;
  Look look;
  FrameRenderer scene;
  FrameRenderer warp;
  SharedMatte mask;
  SharedMatte holdout;
  SharedMatte depth;
  PicturePool pool;
  tbb::task_arena arena;
};

Renderer::Renderer(const Settings& settings, const ImageLayout& layout, const Execution& execution)
    : state_(std::make_unique<State>(settings.layers(), layout, execution)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::render(double time, std::span<std::byte> out) const {
  if (!state_->look.params().input.empty()) {
    throw UsageError("render draws a scene, but the settings have an input; use render_clip");
  }
  state_->draw(time, nullptr, view_buffer(state_->layout, out));
}

void Renderer::apply(double time, std::span<const std::byte> image,
                     std::span<std::byte> out) const {
  const InterleavedImage source = view_buffer(state_->layout, image);
  state_->draw(time, &source, view_buffer(state_->layout, out));
}

std::string Renderer::target() const { return std::string(state_->scene.target()); }

}  // namespace hazegen
