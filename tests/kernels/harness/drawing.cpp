#include <map>

#include "kernels/fields/soft_field.h"
#include "kernels/flow/mirage.h"
#include "kernels/scenes/scene.h"
#include "reference/flow.h"
#include "reference/layer.h"
#include "reference/reference.h"
#include "tests/kernels/harness/harness.h"

namespace hazegen::test {
namespace {

float* layer_row(const Stage& stage, const Picture& out, int layer, int y) {
  return out.planes[0].row<float>(layer * stage.canvas.size.height + y);
}

void set_layers(const Stage& stage, const Picture& out, int x, int y,
                std::initializer_list<double> values) {
  int layer = 0;
  for (const double value : values)
    layer_row(stage, out, layer++, y)[x] = static_cast<float>(value);
}

/// The layers are those of a FieldRow. Lengths are in units of the strength, or for the
/// atmosphere, which has none, in pixels.
void compare_field(Harness& harness, Size size, const std::string& name, bool is_soft) {
  const Stage stage({size, kRgb8}, {{"input", "-"},
                                    {"haze", name},
                                    {"strength", "0.01"},
                                    {"direction", "70"},
                                    {"plume-tint", "0.5"},
                                    {"diffusion", is_soft ? "0.01" : "0"},
                                    {"shutter", is_soft ? "0.02" : "0"}});
  const Haze field = stage.moment.params.haze.field;
  const Bundle& bundle = field == Haze::kPlume ? stage.air.plume_rays : stage.air.field_rays;
  const double gain =
      stage.air.light_path ? 1 : 1 / (stage.moment.params.haze.strength * size.width);
  const auto make = [&](const FramePlan& plan) {
    return is_soft ? make_soft_field(plan.target, field, bundle, plan, Columns{0, size.width},
                                     stage.rows(), true)
                   : make_field(field, plan, stage.rows());
  };
  const FramePlan any_plan = stage.plan(supported_targets().front());
  const Field::Outputs has = make(any_plan)->outputs();
  harness.run(stage, {.name = "field " + name + (is_soft ? ", soft" : ", one ray"),
                      .layers = 7,
                      .bound = kEstimateError,
                      .reference =
                          [&](const Picture& out) {
                            const auto all =
                                reference::trace_layer(stage.frame(), field, bundle, rows_in_order);
                            for_each_pixel(size, [&](int x, int y) {
                              const reference::Rays& rays = all.at(x, y);
                              // A field with no softness of its own has 1, and writes nothing.
                              set_layers(
                                  stage, out, x, y,
                                  {rays.mean.x * gain, rays.mean.y * gain, rays.sigma * gain,
                                   rays.sideways_sigma * gain,
                                   rays.softness - (has.softness ? 0 : 1), rays.crest, rays.tint});
                            });
                          },
                      .kernel =
                          [&](Target target, const Picture& out) {
                            const FramePlan plan = stage.plan(target);
                            const auto made = make(plan);
                            for (int y = 0; y < size.height; ++y) {
                              const auto row = [&](int layer, bool is_filled) {
                                return is_filled ? layer_row(stage, out, layer, y) : nullptr;
                              };
                              made->row(y, static_cast<float>(gain),
                                        {row(0, true), row(1, has.vertical), row(2, has.sigma),
                                         row(3, has.sideways_sigma), row(4, has.softness),
                                         row(5, has.crest), row(6, has.tint)});
                            }
                          }});
}

void compare_mask(Harness& harness, Size size, const std::string& name, bool has_mattes) {
  Stage stage({size, kRgb8},
              {{"scene", "stripes"}, {"mask", name}, {"mask-y", "0.05"}, {"mask-angle", "20"}});
  const Picture image = noise_picture(size, kGrey8);
  const Picture depth = noise_picture(size, kMatteFormat, 2);
  const Picture holdout = noise_picture(size, kGreyFloat, 3);
  if (has_mattes) stage.inputs = {.mask = &image, .holdout = &holdout, .depth = &depth};
  const MaskMattes mattes{
      .image = stage.inputs.mask, .depth = stage.inputs.depth, .holdout = stage.inputs.holdout};
  const Row values(size.width);
  const Row scratch(size.width);
  const auto exact = [&](const Picture& out) {
    for_each_pixel(size, [&](int x, int y) {
      set_layers(stage, out, x, y, {reference::mask_at(stage.frame(), x, y)});
    });
  };
  const auto kernel = [&](Target target, const Picture& out) {
    for (int y = 0; y < size.height; ++y) {
      const Gain mask = mask_row(target, stage.plan(target), mattes, y, values, scratch);
      float* const row = layer_row(stage, out, 0, y);
      for (int x = 0; x < size.width; ++x) {
        row[x] = mask.uniform * (mask.varying ? mask.varying[x] : 1);
      }
    }
  };
  harness.run(stage, {.name = "mask " + name + (has_mattes ? ", with mattes" : ""),
                      .bound = kEstimateError,
                      .reference = exact,
                      .kernel = kernel});
}

/// The layers are the cover, and the shift and the blur in pixels. The band fills half the frame.
void compare_mirage(Harness& harness, Size size) {
  const Stage stage({size, kRgb8},
                    {{"mirage", "40"}, {"fov", "1"}, {"horizon", "0.7"}, {"mask", "none"}});
  const auto exact = [&](const Picture& out) {
    const reference::Frame frame = stage.frame();
    for_each_pixel(size, [&](int x, int y) {
      const auto mirror = reference::mirage_at(frame, x, y, {});
      set_layers(stage, out, x, y, {mirror.cover, mirror.dy, mirror.sigma});
    });
  };
  const Mirage::Rows rows(size.width);
  const Row still(size.width);
  const auto kernel = [&](Target target, const Picture& out) {
    const FramePlan plan = stage.plan(target);
    Mirage mirage(plan, {}, stage.rows());
    for (int y = 0; y < size.height; ++y) {
      if (!mirage.covers(y)) continue;
      const FlowRow::Mirror mirror = mirage.reflect(y, Gain{}, {.dx = still}, rows);
      int layer = 0;
      for (const float* values : {mirror.cover, mirror.dy, mirror.sigma}) {
        std::copy_n(values, size.width, layer_row(stage, out, layer++, y));
      }
    }
  };
  harness.run(stage, {.name = "mirage",
                      .layers = 3,
                      .bound = kEstimateError,
                      .reference = exact,
                      .kernel = kernel});
}

/// With no haze. Scenes are painted from lookup tables and baked layers, to a level of 8 bits.
void compare_scene(Harness& harness, Size size, const std::string& name) {
  const Stage stage({size, kRgb8},
                    {{"scene", name}, {"haze", "none"}, {"mirage", "0"}, {"blur", "0"}});
  const auto exact = [&](const Picture& out) {
    reference::render(stage.moment, stage.air, stage.canvas, {}, {out}, {}, rows_in_order);
  };
  // Only a target's first run bakes, and so the quickest run does not.
  std::map<size_t, std::unique_ptr<BakedScene>> baked;
  const auto kernel = [&](Target target, const Picture& out) {
    auto& scene = baked[target.index];
    if (!scene) scene = bake_scene(stage.plan(target));
    scene->draw(stage.plan(target), {}, {out}, {});
  };
  harness.run(stage, {.name = "scene " + name,
                      .format = kRgb8,
                      .bound = 1,
                      .has_hard_edges = stage.moment.params.source.scene == Scene::kClassic,
                      .reference = exact,
                      .kernel = kernel});
}

}  // namespace

void compare_drawing(Harness& harness, Size size) {
#define HAZEGEN_FIELD(enumerator, name, ...) \
  for (const bool is_soft : {false, true}) compare_field(harness, size, name, is_soft);
#define HAZEGEN_MASK(enumerator, name, ...) \
  for (const bool has_mattes : {false, true}) compare_mask(harness, size, name, has_mattes);
#define HAZEGEN_SCENE(enumerator, name, ...) compare_scene(harness, size, name);
#include "hazegen/registry.inc"
  compare_mirage(harness, size);
}

}  // namespace hazegen::test
