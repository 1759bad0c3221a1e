#include "hazegen/engine.h"

#include <optional>
#include <tuple>

#include "art/desert/layout.h"
#include "engine/flow_solver.h"
#include "engine/planes.h"
#include "engine/view_checks.h"
#include "hazegen/text.h"
#include "kernels/fields/field.h"
#include "kernels/flow/inverse.h"
#include "kernels/flow/maps.h"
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

/// The atmosphere's blur is measured as it is applied.
bool wants_pictures(const FramePlan& plan, const FrameOutputs& outputs) {
  return !outputs.frame.empty() || !outputs.clean.empty() || !outputs.tilt.empty() ||
         (plan.air.light_path && !outputs.blur.empty());
}

MapViews maps_of(const FrameOutputs& outputs) {
  return {outputs.flow, outputs.st_map, outputs.mask, outputs.blur, outputs.depth};
}

void draw_with_reference(const FramePlan& plan, const FrameInputs& inputs,
                         const SharedOverlay& overlay, const FrameOutputs& outputs,
                         const OutputPictures& pictures) {
  const Picture image = input_planes(plan, inputs.image, outputs);
  const Picture mask = input_planes(plan, inputs.mask, outputs);
  const Picture holdout = input_planes(plan, inputs.holdout, outputs);
  const Picture depth = input_planes(plan, inputs.depth, outputs);
  reference::render(plan.moment, plan.air, plan.canvas,
                    {unless_empty(image), unless_empty(mask), unless_empty(holdout),
                     unless_empty(depth), overlay.get()},
                    pictures, maps_of(outputs), rows_on(plan.threads));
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
                         const SharedOverlay& overlay, const FrameOutputs& outputs,
                         const OutputPictures& pictures) const;

  /// A new size lets go of the old one's memory.
  std::shared_ptr<const PicturePool> pool_for(Size size) const {
    return pool.get(size, [] { return std::make_unique<PicturePool>(); });
  }

  /// The image with the overlay on top.
  ConstImageView titled(const FramePlan& plan, const ConstImageView& image,
                        const SharedOverlay& overlay, const FrameOutputs& outputs) const {
    const auto make = [&] { return composite(plan, input_planes(plan, image, outputs), *overlay); };
    return view_of(image.unchanging ? titled_image.get({image, overlay}, make) : make());
  }

  std::optional<Target> target;
  Latest<Size, PicturePool> pool;
  Latest<SceneKey, BakedScene> scene;
  OverlayCache overlays;
  Latest<std::pair<ConstImageView, SharedOverlay>, Picture> titled_image;
  /// Keyed on the image, the holdout and the options.
  Latest<std::tuple<ConstImageView, ConstImageView, SourceOptions>, Source> source;
};

void Engine::State::draw_with_kernels(const FramePlan& plan, const FrameInputs& inputs,
                                      const SharedOverlay& overlay, const FrameOutputs& outputs,
                                      const OutputPictures& pictures) const {
  const auto planes_of = [&](const ConstImageView& view) {
    return input_planes(plan, view, outputs);
  };
  const Picture mask = planes_of(inputs.mask);
  const Picture depth = planes_of(inputs.depth);
  const Picture holdout = planes_of(inputs.holdout);
  const MaskMattes mattes{unless_empty(mask), unless_empty(depth),
                          plan.params().mattes.depth_invert, unless_empty(holdout)};
  if (inputs.image.empty()) {
    const auto baked = scene.get(SceneKey(plan), [&] { return bake_scene(plan); });
    return baked->draw(plan, mattes, pictures, maps_of(outputs), overlay);
  }
  if (!wants_pictures(plan, outputs)) return draw_maps(plan, mattes, maps_of(outputs));

  const SourceOptions options = SourceOptions::of(plan);
  const auto prepare = [&] {
    return std::make_shared<const Source>(plan, options, planes_of(inputs.image), mattes.holdout);
  };
  // What is made from views is kept only if the caller promises that they will not change.
  const bool lasts =
      inputs.image.unchanging && (inputs.holdout.empty() || inputs.holdout.unchanging);
  const auto textures =
      lasts ? source.get({inputs.image, inputs.holdout, options}, prepare) : prepare();
  warp(plan, *textures, mattes, pictures, maps_of(outputs));
}

Engine::Engine(std::string_view target) : state_(new State{find_target(target)}) {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

void Engine::draw(const Moment& moment, const FrameInputs& inputs, const FrameOutputs& outputs,
                  const Threads& threads) const {
  validate(moment.params);
  const Canvas canvas = checked_canvas(inputs, outputs);
  const bool is_desert = inputs.image.empty() && moment.params.source.scene == Scene::kDesert;
  if (!outputs.depth.empty() && !is_desert) throw UsageError("only the desert scene has a depth");
  const auto pool = state_->pool_for(canvas.size);
  const Moment seen = is_desert ? follow_camera(moment, canvas) : moment;
  const Air air = plan_air(seen, canvas);
  // The reference has its pixels moved between layouts by the best kernels.
  const FramePlan plan{
      state_->target.value_or(supported_targets().front()), canvas, seen, air, threads, *pool};
  const SharedOverlay overlay = state_->overlays.place(plan, inputs.overlay, is_desert);
  FrameInputs given = inputs;
  if (overlay && !inputs.image.empty())
    given.image = state_->titled(plan, inputs.image, overlay, outputs);

  // The inverse is made from the whole flow, so that is drawn to memory that the solver can read.
  const bool inverts = !outputs.inverse_flow.empty() || !outputs.valid.empty();
  const Picture flow = inverts ? acquire_flow(*pool, canvas.size) : Picture{};
  FrameOutputs drawn = outputs;
  if (inverts) drawn.flow = view_of(flow);

  const Picture frame = outputs.frame.empty() ? pool->acquire(canvas.size, canvas.format)
                                              : output_planes(plan, outputs.frame);
  const Picture clean = output_planes(plan, outputs.clean);
  const Picture tilt = output_planes(plan, outputs.tilt);
  const OutputPictures pictures{frame, unless_empty(clean), unless_empty(tilt)};
  if (state_->target) {
    state_->draw_with_kernels(plan, given, overlay, drawn, pictures);
  } else {
    draw_with_reference(plan, given, overlay, drawn, pictures);
  }
  deliver(plan, frame, outputs.frame);
  deliver(plan, clean, outputs.clean);
  deliver(plan, tilt, outputs.tilt);
  if (inverts) FlowSolver{state_->target, threads, *pool}.invert(flow, outputs);
}

void Engine::draw(const Settings& settings, double time, const FrameInputs& inputs,
                  const FrameOutputs& outputs, const Threads& threads) const {
  const Size size = checked_canvas(inputs, outputs).size;
  draw((inputs.image.empty() ? settings : settings.for_image()).for_frame(size).at(time), inputs,
       outputs, threads);
}

void Engine::motion(const ConstImageView& flow, const ConstImageView& next_flow,
                    const ImageView& motion, const Threads& threads) const {
  check_view("flow", flow, flow.size, kVectorFloat);
  check_view("next flow", next_flow, flow.size, kVectorFloat);
  check_output("motion", motion, flow.size, kVectorFloat);
  FlowSolver{state_->target, threads, *state_->pool_for(flow.size)}.motion(flow, next_flow, motion);
}

void Engine::carry_points(const ConstImageView& flow, std::span<Keypoint> points) const {
  check_view("flow", flow, flow.size, kVectorFloat);
  FlowSolver{state_->target, {}, *state_->pool_for(flow.size)}.carry(flow, points);
}

std::string Engine::target() const { return name_of(state_->target); }

}  // namespace hazegen
