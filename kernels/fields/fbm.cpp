// The classic scene's haze: two drifting fbm noises, and a ripple made of two waves.
#include "kernels/fields/field.h"
#include "kernels/noise/loop.h"
#include "kernels/noise/noise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/fields/fbm.cpp"
#include <hwy/foreach_target.h>

#include "kernels/fields/wave-inl.h"
#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

struct Cells {
  double x;
  double y;
};

/// `drift` is in cells a second, for a heading of straight up.
NoiseRows drifting_fbm(const FramePlan& plan, Cells scale, Cells drift) {
  const Heading heading(plan);
  const Cells turned{drift.x * heading.y + drift.y * heading.x,
                     drift.y * heading.y - drift.x * heading.x};
  std::vector<NoiseLayer> layers;
  for (const Take& take : unrelated_takes(plan.moment)) {
    const double time = take.position(plan.moment.motion("fbm-drift"));
    const NoiseLayer fbm{plan.u() * scale.x + turned.x * time, plan.v() * scale.y + turned.y * time,
                         2 * take.weight, take.seed};
    for (int octave = 0; octave < kFbmOctaves; ++octave) layers.push_back(fbm.octave(octave));
  }
  return {plan.target, layers, plan.width()};
}

PlaneWave ripple(const FramePlan& plan, double frequency, double across, double speed) {
  const Motion turns = plan.moment.motion("wave-speed") * (speed / kTau);
  return {plan, plan.params().fbm.wave_frequency * frequency, across, -turns.closed_cycles()};
}

class Fbm : public Field {
 public:
  Fbm(const FramePlan& plan, const Params& params)
      : width_(plan.width()),
        heading_(plan),
        wave_gain_(static_cast<float>(params.fbm.wave)),
        cross_gain_(static_cast<float>(params.fbm.cross)),
        main_(drifting_fbm(plan, {params.fbm.scale_x, params.fbm.scale_y}, {0.12, 0.25})),
        cross_(drifting_fbm(plan, {params.fbm.cross_scale_x, params.fbm.cross_scale_y},
                            {-0.08, 0.18})),
        ripple_(ripple(plan, 1, 0, 1)),
        slanted_ripple_(ripple(plan, 35.0 / 60, 10, 2.5 / 4)) {}

  Outputs outputs() const override {
    return {.vertical = cross_gain_ != 0 || heading_.across.y != 0, .crest = true};
  }

  void row(int y, float gain, FieldRow out) override {
    const float* const main = main_.row(y);
    const float* const cross = cross_.row(y);
    const PlaneWave::Line first = ripple_.line(y, 0.5f, 0.5f);
    const PlaneWave::Line second = slanted_ripple_.line(y, 0.5f, 0.5f);
    const Heading::Pixels across = heading_.across * gain;
    const Heading::Pixels forward = heading_.forward * (gain * cross_gain_);
    const float wave_gain = wave_gain_;
    // The noises come centred, but the shader's are a little below zero on average.
    constexpr float kBias = 2 * kFbmMean - 1;
    const Vec2 bias{kBias * (across.x + forward.x), kBias * (across.y + forward.y)};
    for (int x = 0, width = width_; x < width; x += kLanes) {
      const Float wave = first.at(x) * second.at(x);
      const Float aside = fma(wave, wave_gain, load(main + x));
      const Float ahead = load(cross + x);
      store(fma(aside, across.x, fma(ahead, forward.x, bias.x)), out.dx + x);
      if (out.dy) store(fma(aside, across.y, fma(ahead, forward.y, bias.y)), out.dy + x);
      if (out.crest) store(wave, out.crest + x);
    }
  }

 private:
  int width_;
  Heading heading_;
  float wave_gain_;
  float cross_gain_;
  NoiseRows main_;
  NoiseRows cross_;
  PlaneWave ripple_;
  PlaneWave slanted_ripple_;
};

}  // namespace

std::unique_ptr<Field> make_fbm(const FramePlan& plan, Band /*band*/) {
  return std::make_unique<Fbm>(plan, plan.params());
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(make_fbm)
#endif
