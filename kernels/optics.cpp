#include "kernels/optics.h"

namespace hazegen {

Blur::Blur(const FramePlan& plan, int width, Size shrink)
    : target_(plan.target),
      width_(width),
      centre_(plan.params().blur > 0 ? width : 0),
      aside_(plan.params().blur > 0 ? width : 0) {
  const double radius = plan.params().blur * plan.width();
  const auto add_tap = [&](double x, double y, double weight) {
    taps_.push_back({static_cast<float>(x * radius / shrink.width),
                     static_cast<float>(y * radius * plan.canvas.pixel_aspect / shrink.height),
                     weight});
  };
  const auto count = static_cast<int>(plan.params().blur_taps);
  if (plan.params().blur_shape == BlurShape::kRound) {
    for (int i = 0; i < count; ++i) {
      add_tap(std::cos(kTau * i / count), std::sin(kTau * i / count), 0.75 / count);
    }
    return;
  }
  // A raised cosine, which for three taps is ¼ ½ ¼.
  for (int i = 0; i < count; ++i) {
    const double weight = (1 - std::cos(kTau * (i + 1) / (count + 1))) / (count + 1);
    if (2 * i + 1 != count) add_tap(2.0 * i / (count - 1) - 1, 0, weight);
  }
}

}  // namespace hazegen
