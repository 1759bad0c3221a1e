// What is drawn when there is no input.
#pragma once

#include <memory>

#include "kernels/flow/mask.h"
#include "kernels/sampling/source.h"
#include "kernels/simd/latest.h"

namespace hazegen {

/// All that a scene may bake from, and so what a baked one is keyed on.
struct SceneKey {
  explicit SceneKey(const FramePlan& plan);

  Canvas canvas;
  Scene scene;
  WorldParams world;
  SkyParams sky;
  LandParams land;
  CameraParams camera;

  bool operator==(const SceneKey&) const = default;
};

/// A scene with all that never moves worked out. Several frames may be drawn at once.
class BakedScene {
 public:
  virtual ~BakedScene() = default;

  /// Paints a clean picture, and warps that like any input. The plan has the key that this was
  /// baked for.
  virtual void draw(const FramePlan& plan, const MaskMattes& mattes, const OutputPictures& outputs,
                    const MapViews& maps) const;

 private:
  /// The scene in the canvas's format.
  virtual SharedPicture paint(const FramePlan& plan) const = 0;
  /// A matte that is white for far, for `--mask distance`; null for a flat scene.
  virtual const Picture* depth() const { return nullptr; }

  Latest<std::pair<SharedPicture, SourceOptions>, Source> source_;
};

/// The plan's parameters are the key's, and the defaults for the rest. It lasts only for the call.
using SceneFactory = Kernel<std::unique_ptr<BakedScene>(const FramePlan& plan)>;

#define HAZEGEN_SCENE(enumerator, name, kernel, reference) extern const SceneFactory kernel;
#include "hazegen/registry.inc"

/// Bakes the plan's scene from its SceneKey alone, so that nothing else can go stale in it.
std::unique_ptr<BakedScene> bake_scene(const FramePlan& plan);

}  // namespace hazegen
