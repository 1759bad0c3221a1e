// Hot air: the displacement is the gradient of a phase field that rises, drifts and boils.
#include <optional>

#include "kernels/fields/eddies.h"
#include "kernels/fields/field.h"
#include "kernels/noise/loop.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/fields/turbulence.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// The four cubic B-splines over a cell, and their derivatives, at a fraction of the way across it.
struct Splines {
  HWY_INLINE explicit Splines(Float t) {
    const Float s = 1.0f - t;
    value[0] = s * s * s * (1.0f / 6);
    value[3] = t * t * t * (1.0f / 6);
    value[1] = 2.0f / 3 - t * t + 3.0f * value[3];
    value[2] = 2.0f / 3 - s * s + 3.0f * value[0];
    slope[0] = -0.5f * s * s;
    slope[1] = t * (1.5f * t - 2.0f);
    slope[2] = s * (2.0f - 1.5f * s);
    slope[3] = 0.5f * t * t;
  }

  Float value[4];
  Float slope[4];
};

/// One take of the phase field over a band.
class PhaseScreen {
 public:
  /// `x` and `y` are in cells, by column and by row.
  PhaseScreen(int width, Band band, Axis x, Axis y)
      : width_(width), x_(x + -std::floor(x.first)), y_(y), points_(covering(width, band, x, y)) {
    for (int i = 0; i < 4; ++i) lines_.push_back({Row(width), Row(width)});
  }

  const ControlPoints& points() const { return points_; }

  /// Sets or adds to the phase and its gradient along the row, each times its factor.
  void row(int y, bool add, Heading::Pixels pixels, float phase_factor, FieldRow out) {
    const double position = y_.at(y);
    const double cell = std::floor(position);
    const Splines splines(static_cast<float>(position - cell));
    const float* values[4];
    const float* slopes[4];
    for (int i = 0; i < 4; ++i) {
      const Line& held = line(static_cast<std::int64_t>(cell) + i - 1);
      values[i] = held.value;
      slopes[i] = held.slope;
    }

    for (int x = 0, width = width_; x < width; x += kLanes) {
      Vec2 gradient{0.0f, 0.0f};
      Float phase = 0.0f;
      for (int i = 0; i < 4; ++i) {
        const Float value = load(values[i] + x);
        gradient.x += load(slopes[i] + x) * splines.value[i];
        gradient.y += value * splines.slope[i];
        phase += value * splines.value[i];
      }

      put(gradient.x * pixels.x, add, out.dx + x);
      put(gradient.y * pixels.y, add, out.dy + x);
      if (out.softness) put(phase * phase_factor, add, out.softness + x);
    }
  }

 private:
  /// A row of control points, interpolated to every column.
  struct Line {
    Row value;
    Row slope;
    std::optional<std::int64_t> held;
  };

  static ControlPoints covering(int width, Band band, Axis x, Axis y) {
    const double left = std::floor(x.first);
    const double bottom = std::floor(y.at(band.last - 1));
    return {{static_cast<std::int64_t>(left) - 1, static_cast<std::int64_t>(bottom) - 1},
            static_cast<int>(x.at(round_up(width, kMaxLanes)) - left) + 5,
            static_cast<int>(std::floor(y.at(band.first)) - bottom) + 4};
  }

  HWY_INLINE static void put(Float value, bool add, float* out) {
    store(add ? value + load(out) : value, out);
  }

  const Line& line(std::int64_t lattice_row) {
    Line& out = lines_[lattice_row & 3];
    if (out.held == lattice_row) return out;
    out.held = lattice_row;
    const float* const points = points_.row(lattice_row);
    Walk walk(x_);
    for (int x = 0, width = width_; x < width; x += kLanes) {
      const Float position = walk.next();
      const Float cell = floor(position);
      const Lookup lookup(to_int(cell));
      const Splines splines(position - cell);
      Float value = 0.0f;
      Float slope = 0.0f;
      for (int i = 0; i < 4; ++i) {
        const Float point = lookup(points + i);
        value += point * splines.value[i];
        slope += point * splines.slope[i];
      }
      store(value, out.value + x);
      store(slope, out.slope + x);
    }
    return out;
  }

  int width_;
  Axis x_;
  Axis y_;
  ControlPoints points_;
  std::vector<Line> lines_;
};

class Turbulence : public Field {
 public:
  Turbulence(const FramePlan& plan, Band band)
      : width_(plan.width()), takes_(unrelated_takes(plan.moment)) {
    const EddySpectrum spectrum(plan);
    const Heading heading(plan);
    for (const Take& take : takes_) {
      const double rise = take.position(plan.moment.motion("rise"));
      const double wind = take.position(plan.moment.motion("wind"));
      const Axis x = plan.u() + -(rise * heading.x + wind * heading.y);
      const Axis y = plan.v() * (1 / plan.canvas.aspect()) + -(rise * heading.y - wind * heading.x);
      screens_.emplace_back(width_, band, x * (1 / spectrum.cell), y * (1 / spectrum.cell));
      const double boils = take.position(plan.moment.motion("boil-time"));
      hazegen::sum_eddies(plan.target, spectrum, take.seed, boils, screens_.back().points());
    }
    const double pixels = plan.params().haze.strength * width_;
    pixels_ = {static_cast<float>(pixels), static_cast<float>(-pixels * plan.canvas.pixel_aspect)};
    phase_rms_ = static_cast<float>(spectrum.phase_rms);
  }

  Outputs outputs() const override { return {.vertical = true, .softness = true}; }

  void row(int y, float gain, FieldRow out) override {
    for (size_t i = 0; i < takes_.size(); ++i) {
      const auto weight = static_cast<float>(takes_[i].weight);
      screens_[i].row(y, i > 0, pixels_ * (gain * weight), weight / phase_rms_, out);
    }
    if (!out.softness) return;
    // Patches where the phase is high go soft.
    for (int x = 0, width = width_; x < width; x += kLanes) {
      store(smoothstep(-1.0f, 1.5f, load(out.softness + x)), out.softness + x);
    }
  }

 private:
  int width_;
  std::vector<Take> takes_;
  std::vector<PhaseScreen> screens_;
  Heading::Pixels pixels_{};
  float phase_rms_ = 1;
};

}  // namespace

std::unique_ptr<Field> make_turbulence(const FramePlan& plan, Band band) {
  return std::make_unique<Turbulence>(plan, band);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(make_turbulence)
#endif
