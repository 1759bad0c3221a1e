#include "kernels/fields/field.h"

#include <algorithm>

#include "core/plume_state.h"

namespace hazegen {
namespace {

struct RegisteredField {
  const FieldFactory& make;
  FieldDetail (*detail)(const Moment&, const Canvas&);
};

const RegisteredField& registered(Haze field) {
  static constexpr RegisteredField kFields[] = {
#define HAZEGEN_FIELD(enumerator, name, kernel, reference, detail) {kernel, detail},
#include "hazegen/registry.inc"
  };
  // Haze starts with none, which is not registered.
  return kFields[static_cast<size_t>(field) - 1];
}

}  // namespace

std::unique_ptr<Field> make_field(Haze field, const FramePlan& plan, Band band) {
  return registered(field).make(plan.target, plan, band);
}

Air plan_air(const Moment& moment, const Canvas& canvas) {
  const auto rays_of = [&](Haze field, double strength) {
    return Bundle::plan(moment.params, canvas, registered(field).detail(moment, canvas), strength);
  };
  Air air;
  const HazeParams& haze = moment.params.haze;
  if (haze.field != Haze::kNone && haze.field != Haze::kPlume) {
    air.field = haze.field;
    if (haze.field == Haze::kAtmosphere) air.light_path.emplace(moment.params);
    air.field_rays = rays_of(haze.field, haze.strength);
  }
  if (!moment.plumes.empty()) {
    air.eddies = place_eddies(moment, canvas.aspect());
    const auto strongest = std::ranges::max(moment.plumes, {}, &PlumeState::strength);
    air.plume_rays = rays_of(Haze::kPlume, strongest->strength);
  }
  return air;
}

Displacements::Displacements(const FramePlan& plan) {
  const auto [x, y] = Heading(plan.params().haze.direction);
  const double wide = plan.params().haze.strength * plan.canvas.size.width;
  const double tall = plan.params().haze.strength * plan.canvas.size.height;
  const double aspect = plan.canvas.aspect();
  across = {static_cast<float>(wide * y), static_cast<float>(tall * aspect * x)};
  forward = {static_cast<float>(wide / aspect * x), static_cast<float>(-tall * y)};
}

}  // namespace hazegen
