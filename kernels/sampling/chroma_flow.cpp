#include "kernels/sampling/chroma_flow.h"

#include "kernels/simd/arithmetic.h"

namespace hazegen {

ChromaFlow::ChromaFlow(const FramePlan& plan, int width)
    : target_(plan.target),
      format_(plan.canvas.format),
      width_(width),
      dx_(width),
      dy_(width),
      sigma_(width),
      sideways_sigma_(width),
      blur_(width),
      tint_(width),
      mirror_(width) {}

FlowRow ChromaFlow::between(const FlowRow& upper, const FlowRow& lower) const {
  const double across = 1.0 / (1 << format_.chroma_shift_x);
  const double down = 1.0 / (1 << format_.chroma_shift_y);
  const double round = std::sqrt(across * down);
  FlowRow mean{.dx = average(upper.dx, lower.dx, across, dx_),
               .dy = average(upper.dy, lower.dy, down, dy_),
               .sigma = average(upper.sigma, lower.sigma, round, sigma_),
               .sideways_sigma =
                   average(upper.sideways_sigma, lower.sideways_sigma, across, sideways_sigma_),
               .blur = average(upper.blur, lower.blur, blur_),
               .tint = average(upper.tint, lower.tint, tint_)};
  if (!upper.mirror.cover && !lower.mirror.cover) return mean;

  // A row with no mirage has no say in where it looks.
  const FlowRow::Mirror& top = (upper.mirror.cover ? upper : lower).mirror;
  const FlowRow::Mirror& bottom = (lower.mirror.cover ? lower : upper).mirror;
  mean.mirror = {average(upper.mirror.cover, lower.mirror.cover, 1, mirror_.channels[0]),
                 average(top.dy, bottom.dy, down, mirror_.channels[1]),
                 average(top.sigma, bottom.sigma, round, mirror_.channels[2])};
  return mean;
}

const float* ChromaFlow::average(const float* upper, const float* lower, double scale,
                                 float* out) const {
  if (!upper && !lower) return nullptr;
  average_rows(target_, Gain::of(upper) * scale, Gain::of(lower) * scale,
               format_.chroma_shift_x > 0, width_, out);
  return out;
}

Gain ChromaFlow::average(Gain upper, Gain lower, float* out) const {
  const float uniform = (upper.uniform + lower.uniform) / 2;
  if (uniform == 0 || (!upper.varying && !lower.varying)) return {uniform};
  average_rows(target_, upper, lower, format_.chroma_shift_x > 0, width_, out);
  return {1, out};
}

}  // namespace hazegen
