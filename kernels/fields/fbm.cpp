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
  const Travel travel = plan.travel("fbm-drift");
  std::vector<NoiseLayer> layers;
  for (const LoopCopy& copy : independent_copies(plan.moment)) {
    const double right = copy.position(travel.x);
    const double up = copy.position(travel.y);
    const Cells moved{drift.x * up + drift.y * right, drift.y * up - drift.x * right};
    const NoiseLayer fbm{plan.u() * scale.x + moved.x, plan.v() * scale.y + moved.y,
                         2 * copy.weight, copy.seed};
    for (int octave = 0; octave < kFbmOctaves; ++octave) {
      NoiseLayer& layer = layers.emplace_back(fbm.octave(octave));
      if (!plan.params().haze.tile) continue;
      const double frequency = std::pow(kFbmLacunarity, octave);
      const TiledLattice tile(plan.params(), scale.x * frequency, scale.y * frequency);
      layer.x = plan.u() * tile.per_u + moved.x * frequency;
      layer.y = plan.v() * tile.per_v + moved.y * frequency;
      layer.period = tile.period;
    }
  }
  return {plan.target, layers, plan.width()};
}

PlaneWave ripple(const FramePlan& plan, double frequency, double across, double speed) {
  const Motion turns = plan.motion("wave-speed") * (speed / kTau);
  return {plan, plan.params().fbm.wave_frequency * frequency, across, -turns.closed_cycles()};
}

class Fbm : public Field {
 public:
  Fbm(const FramePlan& plan, const Params& params)
      : width_(plan.width()),
        pixels_(plan),
        wave_gain_(static_cast<float>(params.fbm.wave)),
        cross_gain_(static_cast<float>(params.fbm.cross)),
        main_(drifting_fbm(plan, {params.fbm.scale_x, params.fbm.scale_y}, {0.12, 0.25})),
        cross_(drifting_fbm(plan, {params.fbm.cross_scale_x, params.fbm.cross_scale_y},
                            {-0.08, 0.18})),
        ripple_(ripple(plan, 1, 0, 1)),
        slanted_ripple_(ripple(plan, 35.0 / 60, 10, 2.5 / 4)) {}

  Outputs outputs() const override {
    return {.vertical = cross_gain_ != 0 || pixels_.across.y != 0, .crest = true};
  }

  void row(int y, float gain, FieldRow out) override {
    const float* const main = main_.row(y);
    const float* const cross = cross_.row(y);
    const PlaneWave::Line first = ripple_.line(y, 0.5f, 0.5f);
    const PlaneWave::Line second = slanted_ripple_.line(y, 0.5f, 0.5f);
    const Displacements::Pixels across = pixels_.across * gain;
    const Displacements::Pixels forward = pixels_.forward * (gain * cross_gain_);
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
  Displacements pixels_;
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
namespace hazegen {

FieldDetail fbm_detail(const Moment& moment, const Canvas& canvas) {
  const FbmParams& fbm = moment.params.fbm;
  const double finest = std::pow(kFbmLacunarity, kFbmOctaves - 1) / 2;
  const double cycles_across = std::max(fbm.scale_x, fbm.cross_scale_x) * finest;
  const double cycles_up =
      std::max(std::max(fbm.scale_y, fbm.cross_scale_y) * finest, 1.6 * fbm.wave_frequency / kTau);
  return {.wavelength = 1 / std::max(cycles_across, cycles_up * canvas.aspect()),
          .frequency = 0.3 * finest * std::abs(moment.motion("fbm-drift").per_second) +
                       1.6 * std::abs(moment.motion("wave-speed").per_second) / kTau,
          .softening = 0};
}

}  // namespace hazegen

HAZEGEN_EXPORT(make_fbm)
#endif
