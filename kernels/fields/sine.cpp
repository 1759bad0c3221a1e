// Even ripples that travel along the heading and displace across it.
#include "kernels/fields/field.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/fields/sine.cpp"
#include <hwy/foreach_target.h>

#include "kernels/fields/wave-inl.h"
#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

double sine_phase(const FramePlan& plan) {
  constexpr double kTurnsPerSeed = 0.6180339887498949;
  return reduce_turns(plan.params().world.seed * kTurnsPerSeed) -
         (plan.motion("sine-rise") * (1 / kTau)).closed_cycles();
}

class Sine : public Field {
 public:
  explicit Sine(const FramePlan& plan)
      : width_(plan.width()),
        across_(Displacements(plan).across),
        wave_(plan, plan.params().sine.frequency, 0, sine_phase(plan)) {}

  Outputs outputs() const override {
    return {.vertical = across_.y != 0, .is_uniform_across = wave_.is_level()};
  }

  void row(int y, float gain, FieldRow out) override {
    const PlaneWave::Line wave = wave_.line(y);
    const Displacements::Pixels across = across_ * gain;
    for (int x = 0, width = width_; x < width; x += kLanes) {
      const Float offset = wave.at(x);
      store(offset * across.x, out.dx + x);
      if (out.dy) store(offset * across.y, out.dy + x);
    }
  }

 private:
  int width_;
  Displacements::Pixels across_;
  PlaneWave wave_;
};

}  // namespace

std::unique_ptr<Field> make_sine(const FramePlan& plan, Band /*band*/) {
  return std::make_unique<Sine>(plan);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

FieldDetail sine_detail(const Moment& moment, const Canvas& canvas) {
  return {.wavelength = kTau / std::max(moment.params.sine.frequency * canvas.aspect(), kTau),
          .frequency = std::abs(moment.motion("sine-rise").per_second) / kTau,
          .softening = 0,
          .sideways = sideways_across(moment.params.haze.direction)};
}

}  // namespace hazegen

HAZEGEN_EXPORT(make_sine)
#endif
