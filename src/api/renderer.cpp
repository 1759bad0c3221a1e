#include "hazegen/renderer.h"

#include <oneapi/tbb/task_arena.h>

#include <cstdint>
#include <mutex>

#include "clip/arena_engine.h"
#include "clip/pipeline.h"
#include "clip/side_inputs.h"
#include "hazegen/limits.h"

namespace hazegen {
namespace {

PixelFormat format_of(const ImageLayout& layout) {
  return {.model = ColourModel::kRgb,
          .depth = layout.depth,
          .alpha = layout.channels == Channels::kRgba || layout.channels == Channels::kBgra};
}

size_t packed_row_bytes(const ImageLayout& layout) {
  return static_cast<size_t>(layout.width) * format_of(layout).planes() * (layout.depth / 8);
}

const ImageLayout& checked(const ImageLayout& layout) {
  const Size size{layout.width, layout.height};
  check_frame_size(size);
  if (layout.depth != 8 && layout.depth != 16 && layout.depth != kFloatDepth) {
    throw UsageError("an image's depth is 8, 16 or 32, not " + std::to_string(layout.depth));
  }
  const size_t row_bytes = packed_row_bytes(layout);
  if (layout.stride != 0 && (layout.stride < row_bytes || layout.stride > PTRDIFF_MAX / kMaxSide)) {
    throw UsageError("a stride of " + std::to_string(layout.stride) + " does not suit rows of " +
                     std::to_string(row_bytes) + " bytes");
  }
  return layout;
}

/// Throws UsageError unless the buffer holds a whole image.
template <class Byte>
BasicImageView<Byte> view_buffer(const ImageLayout& layout, std::span<Byte> buffer) {
  const size_t stride = layout.stride == 0 ? packed_row_bytes(layout) : layout.stride;
  const size_t needed = stride * (layout.height - 1) + packed_row_bytes(layout);
  if (buffer.size() < needed) {
    throw UsageError("the image needs a buffer of " + std::to_string(needed) + " bytes, not " +
                     std::to_string(buffer.size()));
  }
  auto view =
      BasicImageView<Byte>::interleaved(buffer.data(), {layout.width, layout.height},
                                        format_of(layout), static_cast<std::ptrdiff_t>(stride));
  if (layout.channels == Channels::kBgr || layout.channels == Channels::kBgra) {
    std::swap(view.channels[0], view.channels[2]);
  }
  return view;
}

/// Scenes and images have different defaults, so settings may suit only one of them. The other is
/// refused when it is drawn.
const Settings& checked(const Settings& settings) {
  try {
    validate(settings.for_image().at(0).params);
  } catch (const UsageError&) {
    validate(settings.at(0).params);
  }
  return settings;
}

}  // namespace

struct Renderer::State {
  State(const Settings& look, const ImageLayout& image_layout, const Execution& execution)
      : layout(checked(image_layout)),
        settings(checked(look.for_frame({layout.width, layout.height}))),
        scenes(execution.target),
        images(execution.target),
        side_inputs(settings.params(), {{layout.width, layout.height}}, {},
                    {settings.params().clip.fps.value_or(kDefaultRate)}),
        arena(usable_threads(execution.threads)) {}

  SidePictures side_pictures(double time) {
    const std::lock_guard lock(side_mutex);
    return side_inputs.at(time);
  }

  void draw(double time, const ConstImageView& image, const ImageView& out) {
    const Moment moment = (image.empty() ? settings : settings.for_image()).at(time);
    const FrameInputs inputs = side_pictures(time).beside(image);
    arena.execute([&] { (image.empty() ? scenes : images).draw(moment, inputs, {out}); });
  }

  ImageLayout layout;
  Settings settings;
  ArenaEngine scenes;  ///< One each, since each has a first frame that bakes.
  ArenaEngine images;
  std::mutex side_mutex;
  SideInputs side_inputs;
  tbb::task_arena arena;
};

Renderer::Renderer(const Settings& settings, const ImageLayout& layout, const Execution& execution)
    : state_(std::make_unique<State>(settings, layout, execution)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::render(double time, std::span<std::byte> out) const {
  if (!state_->settings.params().source.input.empty()) {
    throw UsageError("render draws a scene, but the settings have an input; use render_clip");
  }
  state_->draw(time, {}, view_buffer(state_->layout, out));
}

void Renderer::apply(double time, std::span<const std::byte> image,
                     std::span<std::byte> out) const {
  state_->draw(time, view_buffer(state_->layout, image), view_buffer(state_->layout, out));
}

std::string Renderer::target() const { return state_->scenes.target(); }

}  // namespace hazegen
