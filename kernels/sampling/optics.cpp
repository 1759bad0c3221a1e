#include "kernels/sampling/optics.h"

namespace hazegen {

Blur::Blur(const FramePlan& plan, int width, Size shrink)
    : target_(plan.target),
      width_(width),
      centre_(plan.params().optics.blur > 0 ? width : 0),
      aside_(plan.params().optics.blur > 0 ? width : 0) {
  const double radius = plan.params().optics.blur * plan.width();
  const auto add_tap = [&](double x, double y, double weight) {
    taps_.push_back({static_cast<float>(x * radius / shrink.width),
                     static_cast<float>(y * radius * plan.canvas.pixel_aspect / shrink.height),
                     weight});
  };
  const auto count = static_cast<int>(plan.params().optics.blur_taps);
  if (plan.params().optics.blur_shape == BlurShape::kRound) {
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
  for (const Tap& tap : taps_) comb_.add(tap.x, static_cast<float>(tap.weight));
}

void Blur::sample(const Texture& texture, Filter filter, Probe probe, Gain amount,
                  const Row& out) const {
  if (amount.uniform != 0 && !comb_.teeth.empty()) {
    probe.comb = &comb_;
    probe.blur = amount;
    return sample_row(target_, texture, filter, probe, out);
  }
  apply(probe, amount, {&out, 1}, [&](const Probe& tap, bool is_centre, std::span<const Row> rows) {
    // A sharp filter would be wasted on the taps of a blur.
    sample_row(target_, texture, is_centre ? filter : Filter::kLinear, tap, rows[0]);
  });
}

}  // namespace hazegen
