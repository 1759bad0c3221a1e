#include "kernels/flow/mirage.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/flow/mirage.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// Fills `rows`. On entry, `rows.cover` holds how cool the ground is, with an RMS of 1, and
/// `rows.dy` how that changes from one row to the next.
void reflect_line(const MirageLine line, Gain mask, const FlowRow& haze, int width,
                  const Mirage::Rows& rows) {
  // A ray meets the ground if it is too steep for the heat there, or the haze tilts it down. The
  // shore is soft, and at least as wide as what changes from one row to the next.
  constexpr float kShore = 0.8f;
  const Float fade = smoothstep(1.0f, 0.7f, line.steepness) * line.opacity;
  // The reflection ripples and smears more the further it is from the line that it is folded at.
  const float depth = line.steepness / line.per_row;
  const Gain dy = Gain::of(haze.dy);
  const Gain sigma = Gain::of(haze.sigma);
  for (int x = 0; x < width; x += kLanes) {
    const Float coolness = load(rows.cover + x) * line.pools;
    const Float heat = smoothstep(0.0f, 0.6f, load(mask, x));
    const Float bend = 1 + 0.5f * line.pools + 0.9f * coolness;
    const Float steepness =
        line.steepness * bend + load(dy, x) * line.per_row + (1.0f - heat) * 0.5f;
    const Float slope =
        line.per_row * bend + line.steepness * 0.9f * line.pools * load(rows.dy + x);
    const Float softness = 0.1f + line.per_row + abs(slope);
    store(smoothstep(kShore + softness, kShore - softness, steepness) * heat * fade,
          rows.cover + x);
    store(load(dy, x) + line.shift + coolness * (0.15f * depth), rows.dy + x);
    store(length({load(sigma, x), 0.05f * depth}), rows.sigma + x);
  }
}

/// Multiplies `cover` by `open`, sampled where row `y` of it looks through the haze.
void occlude_line(const Plane& open, int y, const FlowRow& haze, float* cover) {
  const auto last_column = static_cast<float>(open.size.width - 1);
  const auto last_row = static_cast<float>(open.size.height - 1);
  const Int stride = ints(static_cast<int>(open.stride / sizeof(float)));
  const float* const samples = open.row<float>(0);
  const Gain dy = Gain::of(haze.dy);
  for (int x = 0, width = open.size.width; x < width; x += kLanes) {
    if (all(load(cover + x) <= 0.0f)) continue;
    const Float column = clamp(columns(x) + load(haze.dx + x), 0.0f, last_column);
    const Float row = clamp(load(dy, x) + static_cast<float>(y), 0.0f, last_row);
    const Int left = to_int(floor(column));
    const Int right = to_int(min(floor(column) + 1.0f, last_column));
    const auto along_row = [&](Float whole) HWY_ATTR {
      const Int start = hn::Mul(to_int(whole), stride);
      return mix(Float(hn::GatherIndex(FloatTag{}, samples, hn::Add(start, left))),
                 Float(hn::GatherIndex(FloatTag{}, samples, hn::Add(start, right))),
                 column - floor(column));
    };
    const Float shown =
        mix(along_row(floor(row)), along_row(min(floor(row) + 1.0f, last_row)), row - floor(row));
    store(load(cover + x) * shown, cover + x);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

extern const Kernel<void(MirageLine, Gain, const FlowRow&, int, const Mirage::Rows&)> reflect_line;
extern const Kernel<void(const Plane&, int, const FlowRow&, float*)> occlude_line;

Mirage::Mirage(const FramePlan& plan, const MaskMattes& mattes, Band band)
    : plan_(plan),
      mattes_(mattes),
      band_(band),
      air_(plan.params().mirage.heat),
      dip_((plan.v() + -plan.params().world.horizon) *
           (-2 * std::tan(plan.params().world.fov * kTau / 720))) {}

bool Mirage::covers(int y) const { return dip_.at(y) > 0 && dip_.at(y) < air_.critical_angle(); }

// Patches of cooler air on the ground, which from so low look long and thin. They drift with the
// wind, and boil more slowly than the haze since they are larger.
PhaseScreen Mirage::make_pools(int first_row) const {
  constexpr double kPatchesAcross = 18;
  constexpr double kBoilRate = 0.3;
  constexpr std::uint32_t kSalt = 0x9e3779b9;
  int last_row = first_row + 1;
  while (last_row < band_.last && covers(last_row)) ++last_row;
  return {plan_, patches_, {first_row, last_row}, kSalt, [&](const LoopCopy& copy) {
            return PhaseScreen::Placement{
                (plan_.u() + -copy.position(plan_.motion("wind"))) * kPatchesAcross, 0,
                dip_ * (1 / kDipPerPatch), copy.position(plan_.motion("boil-time")) * kBoilRate};
          }};
}

// The mask is weak all round a near thing, which would cut a wider hole in the pool behind it.
Gain Mirage::mask_of_ground(int y, float* scratch) {
  if (!ground_mask_) ground_mask_.emplace(plan_.width());
  MaskMattes bare = mattes_;
  bare.depth = mattes_.mirage.depth;
  return mask_row(plan_.target, plan_, bare, y, *ground_mask_, scratch);
}

FlowRow::Mirror Mirage::reflect(int y, Gain mask, const FlowRow& haze, const Rows& rows) {
  const MirageMattes& scene = mattes_.mirage;
  if (scene.depth) mask = mask_of_ground(y, rows.cover);
  if (!pools_) pools_ = make_pools(y);
  const double per_row = dip_.step / kDipPerPatch / (patches_.spacing * patches_.phase_rms);
  pools_->row(y, {rows.sigma, rows.dy, rows.cover, 0, 0, static_cast<float>(per_row)});
  const MirageParams& mirage = plan_.params().mirage;
  const double dip = dip_.at(y);
  const double seen_dip = (kEyeHeight - air_.trace(dip).height) / kBackdropDistance;
  const double critical = air_.critical_angle();
  const MirageLine line{static_cast<float>(dip / critical),
                        static_cast<float>(dip_.step / critical),
                        static_cast<float>((seen_dip - dip) / dip_.step),
                        static_cast<float>(mirage.pools), static_cast<float>(mirage.opacity)};
  reflect_line(plan_.target, line, mask, haze, plan_.width(), rows);
  if (scene.open)
    occlude_line(plan_.target, scene.open->planes[0], y - scene.top, haze, rows.cover);
  return {rows.cover, rows.dy, rows.sigma};
}

}  // namespace hazegen

HAZEGEN_EXPORT(reflect_line)
HAZEGEN_EXPORT(occlude_line)
#endif
