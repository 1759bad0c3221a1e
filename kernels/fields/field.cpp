#include "kernels/fields/field.h"

namespace hazegen {
namespace {

/// Exactly zero at right angles, so that a sideways field stays out of the vertical.
double snapped(double value) { return std::abs(value) < 1e-12 ? 0 : value; }

}  // namespace

std::unique_ptr<Field> make_field(const FramePlan& plan, Band band) {
  // In the order of Haze, which starts with none.
  static constexpr const FieldFactory* kFactories[] = {
      nullptr,
#define HAZEGEN_FIELD(enumerator, name, kernel, reference) &kernel,
#include "hazegen/registry.inc"
  };
  const FieldFactory* const make = kFactories[static_cast<size_t>(plan.params().haze.field)];
  return make ? (*make)(plan.target, plan, band) : nullptr;
}

Heading::Heading(const FramePlan& plan)
    : x(snapped(std::cos(plan.params().haze.direction * kTau / 360))),
      y(snapped(std::sin(plan.params().haze.direction * kTau / 360))) {
  const double wide = plan.params().haze.strength * plan.canvas.size.width;
  const double tall = plan.params().haze.strength * plan.canvas.size.height;
  const double aspect = plan.canvas.aspect();
  across = {static_cast<float>(wide * y), static_cast<float>(tall * aspect * x)};
  forward = {static_cast<float>(wide / aspect * x), static_cast<float>(-tall * y)};
}

}  // namespace hazegen
