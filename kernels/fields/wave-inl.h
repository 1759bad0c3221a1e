// A plane wave. Its phase is a column's part plus a row's, so by the sine of a sum a pixel costs
// two multiply-adds.
#if defined(HAZEGEN_KERNELS_WAVE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_WAVE_INL_H
#undef HAZEGEN_KERNELS_WAVE_INL_H
#else
#define HAZEGEN_KERNELS_WAVE_INL_H
#endif

#include "air/tiling.h"
#include "kernels/fields/field.h"
#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

class PlaneWave {
 public:
  /// sin(forward·v' + across·u' + 2π·turns), where v' and u' are v and u turned about the centre of
  /// the frame so that v' points along the heading.
  PlaneWave(const FramePlan& plan, double forward, double across, double turns)
      : sines_(plan.width()), cosines_(plan.width()) {
    const Heading heading(plan.params().haze.direction);
    const double aspect = plan.canvas.aspect();
    const WaveTurns asked{(forward * heading.x * aspect + across * heading.y) / kTau,
                          (forward * heading.y - across * heading.x / aspect) / kTau};
    const auto [per_u, per_v] = plan.params().haze.tile ? asked.tiled(plan.params()) : asked;
    row_turns_ = (plan.v() + -0.5) * per_v + (turns + (forward + across) / 2 / kTau);
    const Axis column_turns = (plan.u() + -0.5) * per_u;
    is_level_ = per_u == 0;
    const Axis lane_turns{0, reduce_turns(column_turns.step)};
    for (int x = 0; x < plan.width(); x += kLanes) {
      const Float phase = along(lane_turns, 0) + reduce_turns(column_turns.at(x));
      store(sin_turns(phase), sines_ + x);
      store(cos_turns(phase), cosines_ + x);
    }
  }

  struct Line {
    const float* sines;  ///< Null where the wave is the same all along a row.
    const float* cosines;
    float row_sine;
    float row_cosine;
    float mean;

    HWY_INLINE Float at(int x) const {
      if (!sines) return row_sine + mean;
      return fma(load(sines + x), row_cosine, fma(load(cosines + x), row_sine, mean));
    }
  };

  bool is_level() const { return is_level_; }

  Line line(int y, float amplitude = 1, float mean = 0) const {
    const float angle = reduce_turns(row_turns_.at(y)) * static_cast<float>(kTau);
    const float* const sines = is_level_ ? nullptr : static_cast<float*>(sines_);
    return {sines, cosines_, amplitude * std::sin(angle), amplitude * std::cos(angle), mean};
  }

 private:
  Row sines_;
  Row cosines_;
  Axis row_turns_;
  bool is_level_;
};

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
