// The shapes of the clouds.
#if defined(HAZEGEN_KERNELS_DESERT_CLOUDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_DESERT_CLOUDS_INL_H
#undef HAZEGEN_KERNELS_DESERT_CLOUDS_INL_H
#else
#define HAZEGEN_KERNELS_DESERT_CLOUDS_INL_H
#endif

#include "kernels/scenes/desert/noise-inl.h"
#include "kernels/scenes/desert/stage.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE::desert {

/// Cells of the clouds' cover to a height of the frame, across and up.
constexpr float kCloudCellsAcross = 1.7f;
constexpr float kCloudCellsUp = 6;
constexpr int kCloudOctaves = 2;

/// The strands of cirrus, which drift with the cover. `p` is in heights of the frame from the
/// middle of the horizon.
HWY_INLINE Float cirrus(const Stage& stage, Vec2 p, float pixel) {
  // They crowd together towards the horizon.
  const Float ahead = 1.0f / (max(p.y, 0.0f) + 0.38f);
  const Vec2 q{p.x * (0.6f + 0.6f * ahead), ahead * 2.6f + p.x * 0.55f};
  const Float sweep = perlin(q * 0.8f, stage.salt(1));
  const Float curl = fbm({q.x * 3.5f, q.y * 3.0f}, 30 * pixel, 3, 0.5f, stage.salt(2));
  const Vec2 strand{q.x * 1.1f + 0.25f * curl, (q.y + 0.42f * sweep + 0.045f * curl) * 3.2f};
  return 0.2f * fbm(strand, 14 * pixel, 5, 0.62f, stage.salt(3)) + 0.04f * curl;
}

}  // namespace hazegen::HWY_NAMESPACE::desert
HWY_AFTER_NAMESPACE();

#endif
