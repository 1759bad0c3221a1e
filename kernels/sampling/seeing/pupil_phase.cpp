#include "kernels/sampling/seeing/pupil_phase.h"

#include "kernels/fields/atmosphere.h"
#include "kernels/simd/b_spline.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/seeing/pupil_phase.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// The four control points around a position, and their weights.
struct Spline {
  Spline(double position, float gain)
      : first(static_cast<std::int64_t>(std::floor(position)) - 1),
        weights(b_spline_weights(static_cast<float>(position - std::floor(position)))) {
    for (float& weight : weights) weight *= gain;
  }

  /// The points lie `stride` apart.
  HWY_INLINE Float add_to(Float sum, const float* points, std::ptrdiff_t stride) const {
    for (int i = 0; i < 4; ++i) sum = fma(load(points + i * stride), weights[i], sum);
    return sum;
  }

  std::int64_t first;
  std::array<float, 4> weights;
};

}  // namespace

void sum_pupil_phases(const PupilScreens& screens, int row, int first, int count, float* phases) {
  const int samples = screens.samples;
  float* const lines = screens.lines;
  std::fill_n(phases, count * samples * samples, 0.0f);
  for (const auto& [gain, across, down, points] : screens.lattices) {
    // The nodes of a row share the filter down the lattice.
    const Spline vertical(down.at(row), gain);
    const std::int64_t left = Spline(across.at(first), 1).first;
    const std::int64_t right = Spline(across.at(first + count - 1), 1).first + samples + 3;
    const int length = round_up(static_cast<int>(right - left), kLanes);
    const float* const top = points.row(vertical.first) + (left - points.first().x);
    const std::ptrdiff_t stride = points.row(vertical.first + 1) - points.row(vertical.first);
    for (int y = 0; y < samples; ++y) {
      for (int x = 0; x < length; x += kLanes) {
        store(vertical.add_to(0.0f, top + y * stride + x, stride), lines + y * length + x);
      }
    }

    for (int node = 0; node < count; ++node) {
      const Spline horizontal(across.at(first + node), 1);
      for (int y = 0; y < samples; ++y) {
        const float* const line = lines + y * length + (horizontal.first - left);
        float* const sums = phases + (node * samples + y) * samples;
        for (int x = 0; x < samples; x += kLanes) {
          store(horizontal.add_to(load(sums + x), line + x, 1), sums + x);
        }
      }
    }
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

PupilScreens::PupilScreens(const FramePlan& plan, const LightPath& path, Band rows)
    // Nodes are less than a pupil apart.
    : samples(path.pupil_samples), lines(samples * samples * (kMaxLanes + 2)) {
  const EddySpectrum spectrum = spectrum_of(path.pupil_octaves);
  for (const LightPath::Screen& screen : path.screens) {
    for (const LoopCopy& copy : independent_copies(plan.moment)) {
      const PhaseScreen::Placement centres = cross_screen(plan, screen, screen.pupil_shift, copy);
      const Axis x = centres.x * samples + (1 - samples) / 2.0;
      const Axis y = centres.y * samples + (1 - samples) / 2.0;
      const auto before = [](double at) { return static_cast<std::int64_t>(std::floor(at)) - 1; };
      const auto extent = [&](Axis axis, int first, int last) {
        return static_cast<int>(before(axis.at(last - 1)) - before(axis.at(first))) + samples + 3;
      };
      lattices.push_back(
          {static_cast<float>(screen.gain * copy.weight), x, y,
           ControlPoints({before(x.first), before(y.at(rows.first))}, extent(x, 0, plan.width()),
                         extent(y, rows.first, rows.last))});
      sum_eddies(plan.target, spectrum, copy.seed ^ screen.salt, centres.boils,
                 lattices.back().points);
    }
  }
}

}  // namespace hazegen

HAZEGEN_EXPORT(sum_pupil_phases)
#endif
