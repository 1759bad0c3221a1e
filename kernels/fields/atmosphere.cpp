// A long path through the air: the displacement is the tilt of the wavefront over the aperture.
#include "kernels/fields/atmosphere.h"

#include "kernels/fields/field.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/fields/atmosphere.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

class Atmosphere : public Field {
 public:
  Atmosphere(const FramePlan& plan, const LightPath& path, Band band)
      : width_(plan.width()), dx_(width_), dy_(width_) {
    const EddySpectrum spectrum = spectrum_of(path.tilt_octaves);
    for (const LightPath::Screen& screen : path.screens) {
      const auto place = [&](const LoopCopy& copy) {
        return cross_screen(plan, screen, screen.tilt_shift, copy);
      };
      // The picture moves up the slope, so a pixel looks down it.
      screens_.push_back(
          {{plan, spectrum, band, screen.salt, place},
           static_cast<float>(-screen.gain * path.pixels_per_slope / spectrum.spacing)});
    }
  }

  Outputs outputs() const override { return {.vertical = true}; }

  void row(int y, float gain, FieldRow out) override {
    for (const Screen& screen : screens_) {
      const bool is_first = &screen == screens_.data();
      const float pixels = gain * screen.pixels_per_slope;
      screen.phase.row(y, {.dx = is_first ? out.dx : dx_,
                           .dy = is_first ? out.dy : dy_,
                           .dx_per_x = pixels,
                           .dy_per_y = pixels});
      if (is_first) continue;
      for (int x = 0, width = width_; x < width; x += kLanes) {
        store(load(out.dx + x) + load(dx_ + x), out.dx + x);
        store(load(out.dy + x) + load(dy_ + x), out.dy + x);
      }
    }
  }

 private:
  struct Screen {
    PhaseScreen phase;
    float pixels_per_slope;
  };

  int width_;
  std::vector<Screen> screens_;
  Row dx_;
  Row dy_;
};

}  // namespace

std::unique_ptr<Field> make_atmosphere(const FramePlan& plan, Band band) {
  return std::make_unique<Atmosphere>(plan, plan.air.light_path.value(), band);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

EddySpectrum spectrum_of(std::span<const LightPath::Octave> octaves) {
  std::vector<EddySpectrum::Octave> eddies;
  for (const LightPath::Octave& octave : octaves) {
    eddies.push_back({octave.number, octave.amplitude, octave.boil_rate});
  }
  return {octaves.front().cell / 2, std::move(eddies)};
}

PhaseScreen::Placement cross_screen(const FramePlan& plan, const LightPath::Screen& screen,
                                    double shift, const LoopCopy& copy) {
  const auto [width, height] = plan.canvas.size;
  const double blown = copy.position(plan.motion("crosswind")) * screen.per_metre;
  return {.x = (plan.u() + -0.5) * (width * shift) + -blown,
          .y = (plan.v() + -0.5) * (-height * shift),
          .boils = copy.position(plan.motion("boil-time"))};
}

FieldDetail atmosphere_detail(const Moment& moment, const Canvas& canvas) {
  const LightPath path(moment.params);
  const LightPath::Screen& farthest = path.screens.front();
  const double eddy = 3 * path.tilt_octaves.front().cell;
  return {.wavelength = eddy / (farthest.tilt_shift * canvas.size.width),
          .frequency = std::abs(moment.motion("crosswind").per_second) * farthest.per_metre / eddy +
                       moment.motion("boil-time").per_second,
          // The point-spread function already gathers the rays over the lens.
          .softening = 0};
}

}  // namespace hazegen

HAZEGEN_EXPORT(make_atmosphere)
#endif
