#include "kernels/sampling/sampler.h"

#include <doctest/doctest.h>

#include <cmath>

#include "kernels/simd/row.h"

namespace hazegen {
namespace {

constexpr Size kRampSize{100, 40};

/// A texture whose texel at (x, y) stands for x + 3y. Words are scaled to fill their range, as in
/// a pyramid.
Texture ramp_texture(Target target, TexelType type, Edge edge) {
  constexpr int kWordScale = 256;
  Texture ramp = Texture::acquire(PicturePool(), kRampSize, type, edge,
                                  type == TexelType::kWord ? kWordScale : 1);
  for (int y = 0; y < kRampSize.height; ++y) {
    for (int x = 0; x < kRampSize.width; ++x) {
      const auto texel = static_cast<std::uint8_t>(x + 3 * y);
      if (type == TexelType::kByte) ramp.plane.row(y)[x] = texel;
      if (type == TexelType::kWord) {
        ramp.plane.row<std::int16_t>(y)[x] =
            static_cast<std::int16_t>(texel * kWordScale - Texture::kWordBias);
      }
      if (type == TexelType::kFloat) ramp.plane.row<float>(y)[x] = texel;
    }
    extend_sideways(target, ramp, y);
  }
  extend_vertically(target, ramp);
  return ramp;
}

void sample(Target target, const Texture& texture, Filter filter, const RowPositions& positions,
            const Row& values) {
  const std::array plane{SampledPlane{{&texture, 1}, values}};
  sample_row(target, plane, filter, positions, BlurMix{});
}

/// The worst error of a row's samples, away from the ends, for a flow that swings this far.
float ramp_error(Target target, const Texture& ramp, Filter filter, float swing) {
  const Row dx(kRampSize.width);
  const Row dy(kRampSize.width);
  const Row values(kRampSize.width);
  for (int x = 0; x < kRampSize.width; ++x) {
    dx[x] = swing * std::sin(0.7f * static_cast<float>(x));
    dy[x] = swing * std::cos(0.3f * static_cast<float>(x));
  }
  sample(target, ramp, filter, {20, {0, kRampSize.width}, dx, dy}, values);
  float worst = 0;
  for (int x = 20; x < 80; ++x) {
    worst =
        std::max(worst, std::abs(values[x] - (static_cast<float>(x) + dx[x] + 3 * (20 + dy[x]))));
  }
  return worst;
}

TEST_CASE("both filters reproduce a ramp, whether the lanes look near each other or far apart") {
  for (const Target target : supported_targets()) {
    for (const TexelType type : {TexelType::kByte, TexelType::kWord, TexelType::kFloat}) {
      const auto ramp = ramp_texture(target, type, Edge::kClamp);
      for (const float swing : {0.4f, 2.0f, 17.0f}) {
        INFO(target_name(target), " type ", type, " swing ", swing);
        CHECK(ramp_error(target, ramp, Filter::kLinear, swing) < 1e-3);
        CHECK(ramp_error(target, ramp, Filter::kCubic, swing) < 1e-3);
      }
    }
  }
}

TEST_CASE("the edge mode holds inside the border and far beyond it") {
  const Row dx(kRampSize.width);
  const Row values(kRampSize.width);
  for (const Target target : supported_targets()) {
    for (const float shift : {-5.0f, -20005.0f}) {
      std::fill_n(static_cast<float*>(dx), kRampSize.width, shift);
      const auto first_sample = [&](Edge edge) {
        sample(target, ramp_texture(target, TexelType::kByte, edge), Filter::kCubic,
               {0, {0, kRampSize.width}, dx}, values);
        return values[0];
      };
      CHECK(first_sample(Edge::kClamp) == 0);
      CHECK(first_sample(Edge::kMirror) == 4);
      CHECK(first_sample(Edge::kWrap) == 95);
    }
  }
}

}  // namespace
}  // namespace hazegen
