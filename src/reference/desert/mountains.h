// Ranges of mountains. Each is a line of overlapping peaks, with ridges that fan out from the top.
#pragma once

#include "reference/desert/light.h"

namespace hazegen::reference::desert_scene {

struct Range {
  double height;
  double plot;   ///< The distance from one peak to the next.
  double depth;  ///< Of the air in front.
  double pass;   ///< The peaks dwindle over this distance from the road, to let the sky down.
  double side;   ///< It is higher on the left at -1, and on the right at 1.
};

constexpr Range kRanges[] = {
    {0.115, 0.15, 3.0, 0.20, 0.1},
    {0.165, 0.22, 1.1, 0.60, 0.3},
    {0.165, 0.26, 0.38, 0.95, -0.5},
    {0.055, 0.13, 0.2, 0.90, 0.2},
};
/// No crest is above this many times its range's height.
constexpr double kHighestCrest = 2;
/// A peak spreads over this many plots, so a range takes as many coats of paint.
constexpr int kPeakPlots = 3;

/// Sharp crests and round gullies, about 0 on average.
inline Relief ridges(Vec2 p, double cells, std::uint32_t salt) {
  Relief sum{0.0, {0.0, 0.0}};
  Vec2 frequency{1.0, 1.0};
  double amplitude = 1;
  for (int octave = 0; octave < 7 && resolved(2 * cells) > 0; ++octave) {
    const Relief n =
        sloped_perlin({p.x * frequency.x + 0.43, p.y * frequency.y + 0.29}, salt + octave);
    const double side = soft_sign(n.height, 0.02 + 1.6 * cells);
    const double weight = amplitude * resolved(2 * cells);
    sum.height += (0.35 - side * n.height) * weight;
    sum.slope = sum.slope - n.slope * (side * weight * frequency.x);
    // Small ridges branch off the large ones.
    p.x += 0.1 * n.height / frequency.x;
    frequency = {frequency.x * 2.0, frequency.y * 2.4};
    cells *= 2.2;
    amplitude *= 0.45;
  }
  return sum;
}

/// `p` is from the foot of a peak, in its half widths across and its heights up.
inline Relief peak_face(Vec2 p, double name, double cells, std::uint32_t salt) {
  const double down = std::max(1.0 - p.y, -0.2);
  return ridges({2.6 * p.x / (0.45 + 0.6 * down) + 40.0 * name, 1.25 * down}, cells, salt);
}

inline Paint mountains(const Stage& stage, Paint behind, Vec2 point, int index, int coat) {
  const Range range = kRanges[index];
  const std::uint32_t salt = stage.salt(50 + kPeakPlots * index + coat);
  const double width = kPeakPlots * range.plot;
  const double shift = (coat + random(0.0, stage.salt(10 + index))) / kPeakPlots;
  const double plot = std::floor(point.x / width + shift);
  const double middle = (plot + 0.5 - shift) * width;
  const double name = random(plot, salt);
  const double stature =
      (0.5 + 0.6 * random(plot, salt + 1)) * (1.0 + range.side * soft_sign(middle, 0.3));
  const auto breadth = stage.breadth;
  const double height =
      range.height * stature *
      (0.02 + 0.98 * smoothstep(0.0, range.pass * breadth * breadth, std::abs(middle)));

  const Vec2 p{(point.x - middle) * (2 / width), point.y / height};
  const double cells = 7 * stage.pixel / width;
  // Some peaks have a long top, and they lean either way.
  const double leaning = p.x + (name - 0.5) * 0.5 * (1.0 - p.x * p.x);
  const double top = 0.02 + 0.22 * random(plot, salt + 2);
  const double flank = saturate((1.0 - std::sqrt(leaning * leaning + top * top)) / (1.0 - top));
  const double cone = 0.9 * flank * (0.45 + 0.55 * flank);
  const Relief rough = peak_face({p.x, cone}, name, cells, salt);
  const double gap = 0.025 + 0.35 * range.pass * breadth;
  const double pass = smoothstep(0.0, gap, std::abs(point.x) - 0.015);
  const double crest = height * (cone + 0.22 * flank * rough.height) * pass;
  // A steep crest crosses more rows within one pixel.
  const double steepness = height * ((1.0 + flank * (2.2 + 2.2 * length(rough.slope))) / width +
                                     6.0 * cone * pass * (1.0 - pass) / gap);
  const double edge = stage.pixel * std::min(std::sqrt(1.0 + steepness * steepness), 3.5);
  const double amount =
      coverage(crest - point.y, edge) - coverage(-0.5 * stage.pixel - point.y, stage.pixel);

  const Relief face = peak_face(p, name, cells, salt);
  const double up = saturate(point.y / range.height);
  // Fans of gravel smooth the foot.
  const double rugged = mix(0.25, 0.68, smoothstep(0.0, 0.45, p.y));
  const double outwards = soft_sign(leaning, 0.1 + 0.3 * saturate(1.0 - p.y));
  const double facing = (outwards - rugged * face.slope.x) * sun_side_at(stage, point.x) + 0.05 -
                        0.9 * stage.dusk + 0.3 * rugged * face.slope.y;
  const double sun = 0.42 * smoothstep(-0.2, 0.2, facing) +
                     0.58 * smoothstep(-2.2, 2.2, facing + 0.8 * face.height);
  const double strata =
      fbm({point.x * 4.0, point.y * 70.0 + 1.2 * face.height}, 70 * stage.pixel, 2, 0.7, salt + 8);
  const Rgb rock =
      mix(stage.params.mountain_low, stage.params.mountain_high, sun) * (1.0 + 0.06 * strata);
  const double foot = smoothstep(0.6, -0.1, up);
  const double depth = range.depth * (1.25 - 0.18 * coat) * (1.0 + 0.9 * foot);
  const Rgb colour =
      in_dust(stage, through_air(stage, rock, point.x, depth, 1.0 - 0.25 * foot), point);
  return cover(behind, colour, saturate(amount) * smoothstep(0.0, 0.03, flank * pass));
}

}  // namespace hazegen::reference::desert_scene
