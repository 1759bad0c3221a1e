// Hot air: the displacement is the gradient of a phase field that rises, drifts and boils.
#include "air/eddy_layout.h"
#include "kernels/fields/field.h"
#include "kernels/noise/phase_screen.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/fields/turbulence.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

PhaseScreen make_screen(const FramePlan& plan, Band band, const EddyLayout& layout) {
  EddySpectrum spectrum(layout.inner_scale, layout.outer_scale, layout.pixel,
                        plan.params().anchor.scale);
  spectrum.repeat(layout.period, layout.period_cell);
  const Shear& shear = layout.to_lattice;
  const Travel rise = plan.travel("rise");
  const Travel wind = plan.travel("wind");
  return {plan, spectrum, band, 0, [&](const LoopCopy& copy) {
            const Axis x = plan.u() + -(copy.position(rise.x) + copy.position(wind.y));
            const Axis y = plan.v() * (1 / plan.canvas.aspect()) +
                           -(copy.position(rise.y) - copy.position(wind.x));
            return PhaseScreen::Placement{x * shear.a + shear.b * y.first, shear.b * y.step,
                                          y * shear.c, copy.position(plan.motion("boil-time"))};
          }};
}

class Turbulence : public Field {
 public:
  Turbulence(const FramePlan& plan, Band band, const EddyLayout& layout)
      : width_(plan.width()), shear_(layout.unstretch), screen_(make_screen(plan, band, layout)) {
    // The mean of the two axes' variances stays that of the strength.
    const double gain = std::sqrt(2 / (1 + std::pow(plan.params().turbulence.stretch, -2)));
    right_ = gain * plan.params().haze.strength * plan.canvas.size.width;
    down_ = -right_ * plan.canvas.pixel_aspect;
  }

  Outputs outputs() const override { return {.vertical = true, .softness = true}; }

  void row(int y, float gain, FieldRow out) override {
    screen_.row(y, {out.dx, out.dy, out.softness, static_cast<float>(gain * right_ * shear_.a),
                    static_cast<float>(gain * down_ * shear_.b),
                    static_cast<float>(gain * down_ * shear_.c)});
    if (!out.softness) return;
    // Patches where the phase is high go soft.
    for (int x = 0, width = width_; x < width; x += kLanes) {
      store(smoothstep(-1.0f, 1.5f, load(out.softness + x)), out.softness + x);
    }
  }

 private:
  int width_;
  Shear shear_;
  PhaseScreen screen_;
  double right_ = 0;
  double down_ = 0;
};

}  // namespace

std::unique_ptr<Field> make_turbulence(const FramePlan& plan, Band band) {
  return std::make_unique<Turbulence>(plan, band, EddyLayout(plan.params(), plan.canvas));
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

FieldDetail turbulence_detail(const Moment& moment, const Canvas& canvas) {
  const TurbulenceParams& air = moment.params.turbulence;
  const double eddy = EddyLayout(moment.params, canvas).inner_scale;
  const double passing =
      std::hypot(moment.motion("rise").per_second / air.stretch, moment.motion("wind").per_second);
  return {.wavelength = eddy * std::min(air.stretch, 1.0),
          .frequency = passing / eddy + moment.motion("boil-time").per_second,
          // Stretched eddies put most of the variance on one axis, which folds sooner.
          .softening = 1.4 - 0.4 * std::min(air.stretch, 1 / air.stretch)};
}

}  // namespace hazegen

HAZEGEN_EXPORT(make_turbulence)
#endif
