// Blur and dispersion, for any source that can be sampled along a Probe.
#pragma once

#include <span>
#include <vector>

#include "kernels/sampling/sampler.h"
#include "kernels/simd/arithmetic.h"
#include "kernels/simd/frame_plan.h"

namespace hazegen {

/// How far red (0), green (1) or blue (2) is displaced, relative to the flow.
inline float dispersion_scale(const Params& params, int channel) {
  return static_cast<float>(1 + (channel - 1) * params.optics.dispersion);
}

/// For one band of a plane of this size, in up to three channels.
class Blur {
 public:
  /// `shrink` is the plane's pixel in the frame's pixels.
  Blur(const FramePlan& plan, int width, Size shrink = {1, 1});

  /// Calls sample(probe, is_centre, rows) for the centre and then for each tap, and leaves the
  /// centre, mixed with the blur by `amount`, in `out`.
  template <class Sample>
  void apply(Probe probe, Gain amount, std::span<const Row> out, const Sample& sample) const {
    if (amount.uniform == 0) return sample(probe, true, out);
    const auto centre = std::span(centre_.channels).first(out.size());
    const auto aside = std::span(aside_.channels).first(out.size());
    sample(probe, true, centre);
    for (const Tap& tap : taps_) {
      probe.shift_x = tap.x;
      probe.shift_y = tap.y;
      sample(probe, false, aside);
      for (size_t i = 0; i < out.size(); ++i) {
        const float* const so_far = &tap == taps_.data() ? centre[i] : out[i];
        add_difference(target_, so_far, amount * tap.weight, centre[i], aside[i], width_, out[i]);
      }
    }
  }

  /// As `apply`, for a texture, which can take a horizontal blur in one pass.
  void sample(const Texture& texture, Filter filter, Probe probe, Gain amount,
              const Row& out) const;

 private:
  /// The centre has the weight that these leave.
  struct Tap {
    float x;
    float y;
    double weight;
  };

  Target target_;
  int width_;
  std::vector<Tap> taps_;
  Comb comb_;  ///< The same taps, if they lie in a row.
  RgbRow centre_;
  RgbRow aside_;
};

}  // namespace hazegen
