// A saguaro and its shadow. Lengths are in heights of the plant, from its foot.
#pragma once

#include "reference/desert/light.h"
#include "reference/desert/noise.h"

namespace hazegen::reference::desert_art {

/// The nearest part of a plant to a point.
struct Flesh {
  double inside;  ///< How far within the outline.
  Vec2 normal;    ///< The part in the picture's plane: its length is 1 on the outline.
  Vec2 rib;       ///< The cosine and sine of the way round a rib, from its crest.
  double crease;  ///< From 0 to 1, where limbs meet.
};

/// Round flesh about an axis, which is `offset` away. Past its `tip`, the ribs draw together.
inline Flesh limb(Vec2 offset, double across, double tip, double radius) {
  const double narrowing = std::sqrt(std::max(radius * radius - tip * tip, 0.05 * radius * radius));
  const double around = std::clamp(across / narrowing, -1.0, 1.0);
  const double ribs = around * (2.2 + 0.9 * around * around) + 0.2;
  return {
      radius - length(offset), offset * (1.0 / radius), {cos_turns(ribs), sin_turns(ribs)}, 0.0};
}

inline Flesh trunk(Vec2 p) {
  const double waist = std::clamp(p.y, 0.0, 1.0) - 0.5;
  const double radius =
      0.044 - 0.032 * waist * waist + 0.0011 * sin_turns(p.y * 4.3 + 0.3 * sin_turns(p.y * 2.3));
  const double tip = std::max(p.y - 0.955, 0.0) * 0.8;
  return limb({p.x, tip + 3.0 * std::min(p.y, 0.0)}, p.x, tip, radius);
}

/// Out from the trunk, round an elbow, and up.
inline Flesh arm(Vec2 p, const Saguaro::Arm& shape) {
  const double side = shape.reach < 0 ? -1.0 : 1.0;
  const double reach = std::abs(shape.reach);
  const double elbow = 0.68 * reach;
  const double radius =
      (0.021 + 0.085 * reach) * (0.78 + 0.22 * smoothstep(0.0, 0.12, p.y - shape.joint + 0.03));
  // From the centre of the elbow's curve, outwards and down.
  const Vec2 q{p.x * side - (reach - elbow), shape.joint + elbow - p.y};
  const Vec2 bend{std::max(q.x, 0.0), std::max(q.y, 0.0)};
  const double across = length(bend) + std::min(std::max(q.x, q.y), 0.0) - elbow;
  const Vec2 outwards = (bend + Vec2{1e-3, 1e-3}) * (1.0 / length(bend + Vec2{1e-3, 1e-3}));
  const double tip = std::max(p.y - shape.top, 0.0) * 0.8;
  const double root = std::min(p.x * side, 0.0);
  return limb({side * (outwards.x * across + root), tip - outwards.y * across}, across, tip,
              radius);
}

/// As coverage, but a plant that is thinner than the blur is faint.
inline double flesh_coverage(double inside, double blur) {
  return coverage(inside, blur) * std::min(0.06 / blur, 1.0);
}

/// One body, with a fillet where the two meet.
inline Flesh join(Flesh a, Flesh b) {
  constexpr double kFillet = 0.012;
  const double t = saturate(0.5 + (b.inside - a.inside) * (0.5 / kFillet));
  return {mix(a.inside, b.inside, t) + kFillet * t * (1.0 - t), mix(a.normal, b.normal, t),
          mix(a.rib, b.rib, t), std::max(a.crease, 4.0 * t * (1.0 - t))};
}

inline Flesh saguaro_shape(const Saguaro& plant, Vec2 p) {
  p.x += plant.lean * (p.y + 0.12 * sin_turns(p.y * 1.2));
  Flesh body = trunk(p);
  for (const Saguaro::Arm& shape : plant.arms) body = join(body, arm(p, shape));
  return body;
}

inline double saguaro_shadow(const Stage& stage, const Saguaro& plant, Vec2 p) {
  const Vec2 ground{p.x, -p.y / (0.1 + 0.7 * plant.dip)};
  const Vec2 cast{sun_side_at(stage, plant.x) * (-0.34 - 0.2 * stage.dusk),
                  0.46 + 0.94 * stage.dusk};
  const double size = length(cast);
  const Vec2 shape{(ground.x * cast.y - ground.y * cast.x) / size,
                   dot(ground, cast) / (size * size)};
  const double blur = 3 * stage.pixel / plant.height + 0.004 + 0.012 * saturate(shape.y);
  const double body =
      flesh_coverage(saguaro_shape(plant, {shape.x, shape.y + 0.02}).inside + 0.008, blur);
  const double below_horizon = smoothstep(0.0, 0.3 * plant.dip, plant.dip - p.y * plant.height);
  const double contact = smoothstep(0.075, 0.03, length({p.x, (p.y + 0.005) * 4.0}));
  return std::max(body * below_horizon, contact);
}

inline Rgb saguaro_skin(const Stage& stage, const Saguaro& plant, Vec2 p, Flesh flesh) {
  const double pixel = stage.pixel / plant.height;
  const double blotches =
      fbm({p.x * 30.0 + plant.x * 40, p.y * 11.0}, 30 * pixel, 4, 0.7, stage.salt(40));
  const double fine = resolved(140 * pixel);
  const double rib = flesh.rib.x * fine;
  const double side = sun_side_at(stage, plant.x);
  const double facing = side * (flesh.normal.x - 0.3 * fine * flesh.rib.y) + 0.55 * flesh.normal.y;
  const double sun = smoothstep(-0.25 + 0.6 * stage.dusk, 0.95 + 0.2 * stage.dusk, facing);

  const Rgb skin = stage.params.land.cactus_colour;
  const double cork = smoothstep(0.16, 0.0, p.y + 0.06 * blotches);
  const Rgb surface =
      mix(mix(skin, skin * Rgb{1.85, 1.55, 1.25}, sun), {0.42, 0.32, 0.22}, 0.75 * cork);
  Rgb colour = lit(stage, surface * (0.95 + 0.15 * rib + 0.1 * blotches - 0.2 * flesh.crease), sun);
  // The sand lights the shaded side, and the sun catches the spines on the ribs and the rim.
  colour = colour + stage.params.land.sand_colour * (0.07 * smoothstep(-0.3, -1.2, facing));
  const double spines =
      smoothstep(0.6, 1.0, rib) *
      smoothstep(0.0, 1.0, sin_turns(p.y * 95.0 + 2.0 * flesh.normal.x + 0.3 * blotches)) *
      resolved(190 * pixel);
  const double rim = smoothstep(0.7, 1.05, length(flesh.normal)) * mix(sun, 1.0, 0.35 * stage.dusk);
  return mix(colour, sunlight(stage) * Rgb{0.85, 0.8, 0.56},
             spines * (0.08 + 0.3 * sun) + 0.4 * rim);
}

/// Its arms are chosen by grow(), in stage.cpp.
inline Paint saguaro(const Stage& stage, Paint behind, Vec2 point, const Saguaro& plant) {
  const Vec2 p = Vec2{point.x - plant.x, point.y + plant.dip} * (1 / plant.height);
  const double pixel = stage.pixel / plant.height;
  const double seen = resolved(8 * pixel);
  behind = shadow(stage, behind, 0.95 * seen * saguaro_shadow(stage, plant, p));

  const Flesh flesh = saguaro_shape(plant, p);
  const Rgb colour = at_distance(stage, saguaro_skin(stage, plant, p, flesh), point.x, plant.dip);
  return cover(behind, colour, seen * flesh_coverage(flesh.inside, pixel));
}

/// How much of the haze is left near a plant, which stands in front of most of the hot air.
inline double shelter(const Stage& stage, const Saguaro& plant, Vec2 point) {
  const Vec2 p = Vec2{point.x - plant.x, point.y + plant.dip} * (1 / plant.height);
  const double near = smoothstep(0.04, 0.12, plant.dip * stage.unit);
  return 1.0 - 0.96 * near * smoothstep(0.4, 0.17, std::abs(p.x)) * smoothstep(1.3, 1.0, p.y);
}

}  // namespace hazegen::reference::desert_art
