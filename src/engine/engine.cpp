#include "hazegen/engine.h"

#include <optional>

#include "engine/planes.h"
#include "engine/view_checks.h"
#include "hazegen/text.h"
#include "kernels/flow/holdout.h"
#include "kernels/sampling/warp.h"
#include "kernels/scenes/scene.h"
#include "kernels/simd/latest.h"
#include "reference/reference.h"

namespace hazegen {
namespace {

constexpr std::string_view kReference = "reference";

/// Nothing stands for the reference.
std::optional<Target> find_target(std::string_view name) {
  const std::string wanted = to_lower(name);
  if (wanted == kReference) return {};
  std::string known = "auto, reference";
  for (const Target target : supported_targets()) {
    if (wanted == "auto" || wanted == target_name(target)) return target;
    known += ", " + target_name(target);
  }
  throw UsageError("--target takes one of " + known + " on this CPU, not " + quote(name));
}

std::string name_of(std::optional<Target> target) {
  return target ? target_name(*target) : std::string(kReference);
}

const Picture* unless_empty(const Picture& picture) {
  return picture.planes[0].data ? &picture : nullptr;
}

/// What is made from a view is kept only if the caller promises that the view will not change.
template <class Options, class Value, class Make>
std::shared_ptr<const Value> prepared(const Latest<std::pair<ConstImageView, Options>, Value>& kept,
                                      const ConstImageView& view, const Options& options,
                                      const Make& make) {
  return view.unchanging ? kept.get({view, options}, make) : make();
}

void draw_with_reference(const FramePlan& plan, const FrameInputs& inputs,
                         const FrameOutputs& outputs, const OutputPictures& pictures) {
  const Picture image = input_planes(plan, inputs.image, outputs);
  const Picture mask = input_planes(plan, inputs.mask, outputs);
  const Picture holdout = input_planes(plan, inputs.holdout, outputs);
  const Picture depth = input_planes(plan, inputs.depth, outputs);
  reference::render(
      plan.moment, plan.canvas,
      {unless_empty(image), unless_empty(mask), unless_empty(holdout), unless_empty(depth)},
      pictures, {outputs.flow, outputs.st_map, outputs.mask}, [&](int rows, const auto& draw_row) {
        for_each_band(plan.threads, rows, [&](Band band) {
          for (int y = band.first; y < band.last; ++y) draw_row(y);
        });
      });
}

}  // namespace

std::vector<std::string> available_targets() {
  std::vector<std::string> names;
  for (const Target target : supported_targets()) names.push_back(target_name(target));
  return names;
}

std::string resolve_target(std::string_view name) { return name_of(find_target(name)); }

std::string_view version() { return HAZEGEN_VERSION; }

/// Each thing that is kept is keyed on all that it was made from.
struct Engine::State {
  void draw_with_kernels(const FramePlan& plan, const FrameInputs& inputs,
                         const FrameOutputs& outputs, const OutputPictures& pictures) const;

  std::optional<Target> target;
  Latest<Size, PicturePool> pool;
  Latest<SceneKey, BakedScene> scene;
  Latest<std::pair<ConstImageView, SourceOptions>, Source> source;
  Latest<std::pair<ConstImageView, bool>, Picture> holdout_distance;
};

void Engine::State::draw_with_kernels(const FramePlan& plan, const FrameInputs& inputs,
                                      const FrameOutputs& outputs,
                                      const OutputPictures& pictures) const {
  const auto planes_of = [&](const ConstImageView& view) {
    return input_planes(plan, view, outputs);
  };
  SharedPicture distance;
  if (!inputs.holdout.empty()) {
    const bool wraps = plan.params().optics.edge == Edge::kWrap;
    distance = prepared(holdout_distance, inputs.holdout, wraps, [&] {
      return std::make_shared<const Picture>(
          distance_to_holdout(plan.target, planes_of(inputs.holdout), wraps));
    });
  }
  const Picture mask = planes_of(inputs.mask);
  const Picture depth = planes_of(inputs.depth);
  const FlowInputs flow{
      .mattes = {unless_empty(mask), unless_empty(depth), plan.params().mattes.depth_invert},
      .holdout_distance = distance.get(),
      .maps = {outputs.flow, outputs.st_map, outputs.mask}};

  if (inputs.image.empty()) {
    return scene.get(SceneKey(plan), [&] { return bake_scene(plan); })->draw(plan, flow, pictures);
  }
  const SourceOptions options(plan);
  const auto textures = prepared(source, inputs.image, options, [&] {
    return std::make_shared<const Source>(plan, options, planes_of(inputs.image));
  });
  warp(plan, *textures, flow, pictures);
}

Engine::Engine(std::string_view target) : state_(new State{find_target(target)}) {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

void Engine::draw(const Moment& moment, const FrameInputs& inputs, const FrameOutputs& outputs,
                  const Threads& threads) const {
  validate(moment.params);
  const Canvas canvas = checked_canvas(inputs, outputs);
  // A new size lets go of the old one's memory.
  const auto pool = state_->pool.get(canvas.size, [] { return std::make_unique<PicturePool>(); });
  // The reference has its pixels moved between layouts by the best kernels.
  const FramePlan plan{state_->target.value_or(supported_targets().front()), canvas, moment,
                       threads, *pool};

  const Picture frame = output_planes(plan, outputs.frame);
  const Picture clean = output_planes(plan, outputs.clean);
  if (state_->target) {
    state_->draw_with_kernels(plan, inputs, outputs, {frame, unless_empty(clean)});
  } else {
    draw_with_reference(plan, inputs, outputs, {frame, unless_empty(clean)});
  }
  deliver(plan, frame, outputs.frame);
  deliver(plan, clean, outputs.clean);
}

void Engine::draw(const Settings& settings, double time, const FrameInputs& inputs,
                  const FrameOutputs& outputs, const Threads& threads) const {
  draw((inputs.image.empty() ? settings : settings.for_image()).at(time), inputs, outputs, threads);
}

std::string Engine::target() const { return name_of(state_->target); }

}  // namespace hazegen
