// What is drawn when there is no input.
#pragma once

#include <memory>

#include "kernels/flow/mask.h"
#include "kernels/sampling/source.h"
#include "kernels/scenes/overlay.h"

namespace hazegen {

/// All that a scene may bake from, and so what a baked one is keyed on.
struct SceneKey {
  explicit SceneKey(const FramePlan& plan);

  Canvas canvas;
  Scene scene;
  WorldParams world;
  SkyParams sky;
  LandParams land;

  bool operator==(const SceneKey&) const = default;
};

/// A scene before the haze. All but the picture are empty for a flat one.
struct Painting {
  SharedPicture picture;  ///< In the canvas's format.
  Picture haze;           ///< A matte that is white for far, for `--mask distance`.
  Picture depth;          ///< Floats, in metres.
  /// These three are for the mirage, and are empty without one. See MirageMattes.
  Backdrop backdrop;
  Picture open;
  Picture bare_haze;
};

/// A scene with all that never moves worked out. Several frames may be drawn at once.
class BakedScene {
 public:
  virtual ~BakedScene() = default;

  /// Paints a clean picture, and warps that like any input. The plan has the key that this was
  /// baked for. `overlay` may be null.
  virtual void draw(const FramePlan& plan, const MaskMattes& mattes, const OutputPictures& outputs,
                    const MapViews& maps, const SharedOverlay& overlay = nullptr) const;

 protected:
  /// The painting of a scene that has no depth, and so is all behind the overlay.
  static Painting flat(const FramePlan& plan, SharedPicture picture, const SharedOverlay& overlay);

 private:
  virtual Painting paint(const FramePlan& plan, const SharedOverlay& overlay,
                         bool with_depth) const = 0;

  Latest<std::pair<SharedPicture, SourceOptions>, Source> source_;
};

/// The plan's parameters are the key's, and the defaults for the rest. It lasts only for the call.
using SceneFactory = Kernel<std::unique_ptr<BakedScene>(const FramePlan& plan)>;

#define HAZEGEN_SCENE(enumerator, name, kernel, reference) extern const SceneFactory kernel;
#include "hazegen/registry.inc"

/// Bakes the plan's scene from its SceneKey alone, so that nothing else can go stale in it.
std::unique_ptr<BakedScene> bake_scene(const FramePlan& plan);

}  // namespace hazegen
