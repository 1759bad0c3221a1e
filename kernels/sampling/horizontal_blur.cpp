#include "kernels/sampling/horizontal_blur.h"

#include <algorithm>
#include <cmath>

#include "kernels/simd/frame_plan.h"

namespace hazegen {

HorizontalBlur::HorizontalBlur(const OpticsParams& optics, double texels_per_width) {
  // A raised cosine, which for three taps is ¼ ½ ¼.
  const int count = optics.blur > 0 ? static_cast<int>(optics.blur_taps) : 0;
  for (int i = 0; i < count; ++i) {
    if (2 * i + 1 == count) continue;
    const auto weight =
        static_cast<float>((1 - std::cos(kTau * (i + 1) / (count + 1))) / (count + 1));
    const auto shift =
        static_cast<float>((2.0 * i / (count - 1) - 1) * optics.blur * texels_per_width);
    const auto fixed = static_cast<int>(std::lround(shift * kWeightOne));
    taps.push_back({shift, fixed >> kWeightBits, fixed & (kWeightOne - 1), weight});
    total_weight += weight;
    reach = std::max(reach, static_cast<int>(std::abs(shift)) + 1);
  }
}

}  // namespace hazegen
