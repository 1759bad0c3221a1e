#include "kernels/field.h"

namespace hazegen {
namespace {

/// Exactly zero at right angles, so that a sideways field stays out of the vertical.
double snapped(double value) { return std::abs(value) < 1e-12 ? 0 : value; }

}  // namespace

std::unique_ptr<Field> make_field(const FramePlan& plan, Band band) {
  switch (plan.params().haze) {
    case Haze::kNone: break;
    case Haze::kFbm: return make_fbm(plan.target, plan, band);
    case Haze::kSine: return make_sine(plan.target, plan, band);
    case Haze::kVoronoi: return make_voronoi(plan.target, plan, band);
    case Haze::kTurbulence: return make_turbulence(plan.target, plan, band);
  }
  return nullptr;
}

Heading::Heading(const FramePlan& plan)
    : x(snapped(std::cos(plan.params().direction * kTau / 360))),
      y(snapped(std::sin(plan.params().direction * kTau / 360))) {
  const double wide = plan.params().strength * plan.canvas.size.width;
  const double tall = plan.params().strength * plan.canvas.size.height;
  const double aspect = plan.canvas.aspect();
  across = {static_cast<float>(wide * y), static_cast<float>(tall * aspect * x)};
  forward = {static_cast<float>(wide / aspect * x), static_cast<float>(-tall * y)};
}

}  // namespace hazegen
