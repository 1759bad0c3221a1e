// Ranges of mountains. Each is a line of overlapping peaks, with ridges that fan out from the top.
#pragma once

#include "reference/desert/light.h"

namespace hazegen::reference::desert_art {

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

/// The peak whose plots a pixel is in.
struct Peak {
  Vec2 p;  ///< From its foot, in its half widths across and its heights up.
  double height;
  double name;  ///< From 0 to 1. It picks the ridges and the lean.
  double top;   ///< How long and blunt the summit is.
  double width;
  std::uint32_t salt;
};

inline Peak peak_at(const Stage& stage, Vec2 point, int index, int coat) {
  const Range range = kRanges[index];
  const std::uint32_t salt = stage.salt(50 + kPeakPlots * index + coat);
  const double width = kPeakPlots * range.plot;
  const double shift = (coat + random(0.0, stage.salt(10 + index))) / kPeakPlots;
  const double plot = std::floor(point.x / width + shift);
  const double middle = (plot + 0.5 - shift) * width;
  const double stature =
      (0.5 + 0.6 * random(plot, salt + 1)) * (1.0 + range.side * soft_sign(middle, 0.3));
  const double pass = range.pass * stage.breadth * stage.breadth;
  const double height =
      range.height * stature * mix(0.02, 1.0, smoothstep(0.0, pass, std::abs(middle)));
  return {{(point.x - middle) * (2 / width), point.y / height},
          height,
          random(plot, salt),
          0.02 + 0.22 * random(plot, salt + 2),
          width,
          salt};
}

/// Across the peak from its summit, which leans either way.
inline double from_summit(const Peak& peak) {
  return peak.p.x + (peak.name - 0.5) * 0.5 * (1.0 - peak.p.x * peak.p.x);
}

/// The ridges at a share of the peak's height.
inline Relief peak_face(const Stage& stage, const Peak& peak, double up) {
  const double down = std::max(1.0 - up, -0.2);
  const double fan = 2.6 * peak.p.x / (0.45 + 0.6 * down);
  return ridges({fan + 40.0 * peak.name, 1.25 * down}, 7 * stage.pixel / peak.width, peak.salt);
}

/// The share of the pixel that is under the crest and above the plain.
inline double silhouette(const Stage& stage, const Range& range, const Peak& peak, Vec2 point) {
  const double flank = saturate((1.0 - length({from_summit(peak), peak.top})) / (1.0 - peak.top));
  const double cone = 0.9 * flank * (0.45 + 0.55 * flank);
  const Relief rough = peak_face(stage, peak, cone);
  const double gap = 0.025 + 0.35 * range.pass * stage.breadth;
  const double pass = smoothstep(0.0, gap, std::abs(point.x) - 0.015);
  const double crest = peak.height * (cone + 0.22 * flank * rough.height) * pass;
  // A steep crest crosses more rows within one pixel.
  const double own_slope = (1.0 + flank * (2.2 + 2.2 * length(rough.slope))) / peak.width;
  const double slope = peak.height * (own_slope + 6.0 * cone * pass * (1.0 - pass) / gap);
  const double under = coverage(crest - point.y, stage.pixel * std::min(length({1.0, slope}), 3.5));
  const double plain = coverage(-0.5 * stage.pixel - point.y, stage.pixel);
  return saturate(under - plain) * smoothstep(0.0, 0.03, flank * pass);
}

inline Rgb rock(const Stage& stage, const Peak& peak, Vec2 point) {
  const Relief face = peak_face(stage, peak, peak.p.y);
  // Fans of gravel smooth the foot.
  const double rugged = mix(0.25, 0.68, smoothstep(0.0, 0.45, peak.p.y));
  const double outwards = soft_sign(from_summit(peak), 0.1 + 0.3 * saturate(1.0 - peak.p.y));
  const double facing = (outwards - rugged * face.slope.x) * sun_side_at(stage, point.x) + 0.05 -
                        0.9 * stage.dusk + 0.3 * rugged * face.slope.y;
  const double sun = 0.42 * smoothstep(-0.2, 0.2, facing) +
                     0.58 * smoothstep(-2.2, 2.2, facing + 0.8 * face.height);
  const Vec2 beds{point.x * 4.0, point.y * 70.0 + 1.2 * face.height};
  const double strata = 1.0 + 0.06 * fbm(beds, 70 * stage.pixel, 2, 0.7, peak.salt + 8);
  return mix(stage.params.land.mountain_low, stage.params.land.mountain_high, sun) * strata;
}

inline Paint mountains(const Stage& stage, Paint behind, Vec2 point, int index, int coat) {
  const Range range = kRanges[index];
  const Peak peak = peak_at(stage, point, index, coat);
  const double amount = silhouette(stage, range, peak, point);

  const double foot = smoothstep(0.6, -0.1, saturate(point.y / range.height));
  const double depth = range.depth * (1.25 - 0.18 * coat) * (1.0 + 0.9 * foot);
  const Rgb colour =
      through_air(stage, rock(stage, peak, point), point.x, depth, 1.0 - 0.25 * foot);
  return cover(behind, in_dust(stage, colour, point), amount);
}

}  // namespace hazegen::reference::desert_art
