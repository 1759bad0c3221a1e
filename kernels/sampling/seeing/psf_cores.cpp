// Each lane is a node, so every loop here reads as it would for one.
#include "kernels/sampling/seeing/psf_cores.h"

#include "kernels/sampling/seeing/pupil_phase.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/seeing/psf_cores.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// An array of Floats.
class Floats {
 public:
  explicit Floats(int count) : memory_(count * kLanes), values_(memory_) {}

  HWY_INLINE Float get(int i) const { return load(values_ + i * kLanes); }
  HWY_INLINE void set(int i, Float value) const { store(value, values_ + i * kLanes); }
  /// Pairs, as complex numbers.
  HWY_INLINE Vec2 get_pair(int i) const { return {get(2 * i), get(2 * i + 1)}; }
  HWY_INLINE void set_pair(int i, Vec2 value) const {
    set(2 * i, value.x);
    set(2 * i + 1, value.y);
  }

 private:
  Row memory_;
  float* values_;
};

class PsfFinder {
 public:
  explicit PsfFinder(const PsfLayout& layout)
      : layout_(layout),
        samples_(layout.path.pupil_samples),
        points_(2 * layout.points_aside + 1),
        phases_(samples_ * samples_),
        folded_(2 * samples_),
        half_done_(2 * points_ * samples_),
        intensities_(points_),
        columns_(points_ * layout.side()),
        taps_(layout.side() * layout.side()) {}

  /// `phases` are as sum_pupil_phases writes them. The values go `stride` apart.
  void find(const float* phases, Float phase_gain, Float wing_gain, float* values, int stride) {
    const Vec2 slope = gather_phases(phases, phase_gain);
    transform_rows(slope);
    transform_columns();
    write_taps(wing_gain, values, stride);
  }

 private:
  float from_centre(int sample) const { return static_cast<float>(2 * sample + 1 - samples_) / 2; }

  /// Keeps the phases in turns, and returns the slope of the plane that fits them best.
  HWY_INLINE Vec2 gather_phases(const float* phases, Float gain) const {
    const Int node_starts = hn::Iota(IntTag{}, 0) * ints(samples_ * samples_);
    const Float to_turns = gain * static_cast<float>(1 / kTau);
    Vec2 moment{0.0f, 0.0f};
    float inertia = 0;
    for (int y = 0, i = 0; y < samples_; ++y) {
      for (int x = 0; x < samples_; ++x, ++i) {
        const float amplitude = layout_.amplitudes[i];
        if (amplitude == 0) continue;
        const Float phase = hn::GatherIndex(FloatTag{}, phases + i, node_starts) * to_turns;
        phases_.set(i, phase);
        moment = moment + Vec2{amplitude * from_centre(x), amplitude * from_centre(y)} * phase;
        inertia += amplitude * from_centre(x) * from_centre(x);
      }
    }
    return moment * (1 / inertia);
  }

  /// A discrete Fourier transform from the pupil's samples to the PSF's points. Both are symmetric
  /// about 0, which leaves a quarter of the multiplies.
  template <class SampleAt, class SetPoint>
  HWY_INLINE void transform(const SampleAt& sample_at, const SetPoint& set_point) const {
    const int half = samples_ / 2;
    for (int i = 0; i < half; ++i) {
      const Vec2 after = sample_at(half + i);
      const Vec2 before = sample_at(half - 1 - i);
      folded_.set_pair(2 * i, after + before);
      folded_.set_pair(2 * i + 1, after - before);
    }
    const float* twiddle = layout_.twiddles.data();
    for (int point = 0, aside = layout_.points_aside; point <= aside; ++point) {
      Vec2 even{0.0f, 0.0f};
      Vec2 odd{0.0f, 0.0f};
      for (int i = 0; i < half; ++i, twiddle += 2) {
        even = even + folded_.get_pair(2 * i) * twiddle[0];
        odd = odd + folded_.get_pair(2 * i + 1) * twiddle[1];
      }
      set_point(aside + point, Vec2{even.x + odd.y, even.y - odd.x});
      set_point(aside - point, Vec2{even.x - odd.y, even.y + odd.x});
    }
  }

  /// The plane is left out, since the tilt has already moved the picture.
  HWY_INLINE void transform_rows(Vec2 slope) const {
    for (int y = 0; y < samples_; ++y) {
      transform(
          [&](int x) HWY_ATTR {
            const float amplitude = layout_.amplitudes[y * samples_ + x];
            if (amplitude == 0) return Vec2{0.0f, 0.0f};
            const Float turns =
                phases_.get(y * samples_ + x) - dot(slope, {from_centre(x), from_centre(y)});
            return Vec2{cos_turns(turns), sin_turns(turns)} * amplitude;
          },
          [&](int x, Vec2 field) HWY_ATTR { half_done_.set_pair(x * samples_ + y, field); });
    }
  }

  /// The light that falls on a pixel, along one axis.
  template <class PointAt>
  HWY_INLINE Float over_pixel(int pixel, const PointAt& point_at) const {
    Float sum = 0.0f;
    int point = pixel * layout_.path.points_per_pixel;
    for (const float weight : layout_.pixel_weights) sum = fma(point_at(point++), weight, sum);
    return sum;
  }

  HWY_INLINE void transform_columns() const {
    const int side = layout_.side();
    for (int x = 0; x < points_; ++x) {
      transform([&](int y) HWY_ATTR { return half_done_.get_pair(x * samples_ + y); },
                [&](int y, Vec2 field) HWY_ATTR { intensities_.set(y, dot(field, field)); });
      for (int row = 0; row < side; ++row) {
        columns_.set(x * side + row,
                     over_pixel(row, [&](int y) HWY_ATTR { return intensities_.get(y); }));
      }
    }
  }

  HWY_INLINE void write_taps(Float wing_gain, float* values, int stride) const {
    const int side = layout_.side();
    const int radius = layout_.radius;
    Float energy = 0.0f;
    Float spread = 0.0f;
    for (int dx = -radius, tap = 0; dx <= radius; ++dx) {
      for (int dy = -radius; dy <= radius; ++dy, ++tap) {
        const Float light = layout_.shares[tap] * over_pixel(dx + radius, [&](int x) HWY_ATTR {
                              return columns_.get(x * side + dy + radius);
                            });
        taps_.set(tap, light);
        energy += light;
        spread += light * static_cast<float>(dx * dx + dy * dy);
      }
    }
    const Float gain = (1.0f - wing_gain * layout_.outer_energy) / energy;
    for (int tap = 0; tap < side * side; ++tap) {
      store(taps_.get(tap) * gain - wing_gain * layout_.covered_wings[tap], values + tap * stride);
    }
    store(sqrt(spread / (energy + energy)), values + layout_.sigma_index() * stride);
  }

  const PsfLayout& layout_;
  int samples_;
  int points_;
  Floats phases_;
  Floats folded_;
  Floats half_done_;  ///< By the PSF's column, then the pupil's row.
  Floats intensities_;
  Floats columns_;  ///< By the PSF's column, then the row of pixels.
  Floats taps_;
};

}  // namespace

void find_psf_cores(const FramePlan& plan, const PsfLayout& layout, const NodeValues& strengths,
                    Band rows, const NodeValues& cores) {
  // The screens are made for a tile of nodes at a time, which stays in the cache.
  constexpr Size kTile{2 * kMaxLanes, 8};
  const FramePlan world = plan.anchored();
  const Grid nodes{nodes_across(plan.width()),
                   {world.u().first, world.u().step * kNodeSpacing},
                   {world.v().first, world.v().step * kNodeSpacing}};
  PsfFinder finder(layout);
  const Row phases(kLanes * layout.path.pupil_samples * layout.path.pupil_samples);
  for (int top = rows.first; top < rows.last; top += kTile.height) {
    const Band tile_rows{top, std::min(top + kTile.height, rows.last)};
    for (int left = 0; left < nodes.width; left += kTile.width) {
      const int width = std::min(kTile.width, nodes.width - left);
      const PupilScreens screens(plan.on(nodes.from(left, width)), layout.path, tile_rows);
      for (int y = tile_rows.first; y < tile_rows.last; ++y) {
        for (int x = 0; x < width; x += kLanes) {
          hazegen::sum_pupil_phases(plan.target, screens, y, x, std::min(kLanes, width - x),
                                    phases);
          finder.find(phases, load(strengths.row(y, kPhaseGain) + left + x),
                      load(strengths.row(y, kWingGain) + left + x), cores.row(y) + left + x,
                      cores.stride());
        }
      }
    }
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

PsfLayout::PsfLayout(const LightPath& light_path, std::span<const WingGaussian> wing_gaussians)
    : path(light_path),
      radius(path.core_radius),
      points_aside(side() * path.points_per_pixel / 2 + 1),
      pixel_weights(path.pixel_weights.begin(), path.pixel_weights.end()) {
  const int samples = path.pupil_samples;
  for (int i = 0; i < samples * samples; ++i) {
    amplitudes.push_back(static_cast<float>(path.pupil_amplitude(i % samples, i / samples)));
  }
  for (int point = 0; point <= points_aside; ++point) {
    for (int i = 0; i < samples / 2; ++i) {
      const double angle = kTau * point * path.pixel / path.points_per_pixel * (i + 0.5) / samples;
      twiddles.push_back(static_cast<float>(std::cos(angle)));
      twiddles.push_back(static_cast<float>(std::sin(angle)));
    }
  }

  double outer = 0;
  for (const WingGaussian& wing : wing_gaussians) outer += wing.energy;
  for (int dx = -radius; dx <= radius; ++dx) {
    for (int dy = -radius; dy <= radius; ++dy) {
      double wings = 0;
      for (const auto& [level, sigma, energy] : wing_gaussians) {
        const double variance = sigma * sigma;
        wings += energy * std::exp(-(dx * dx + dy * dy) / (2 * variance)) / (kTau * variance);
      }
      const double share = path.core_share(dx, dy);
      shares.push_back(static_cast<float>(share));
      covered_wings.push_back(static_cast<float>(share * wings));
      outer -= share * wings;
    }
  }
  outer_energy = static_cast<float>(outer);
}

}  // namespace hazegen

HAZEGEN_EXPORT(find_psf_cores)
#endif
