// A saguaro cactus. Lengths are in its heights, from its foot. growth.cpp gives it its arms.

/// The part of a cactus that is nearest to a point.
struct Limb {
  Float inside;  ///< The signed distance to the outline, positive inside.
  Vec2 normal;   ///< Its part in the picture's plane, whose length is 1 on the outline.
  Vec2 rib;      ///< The cosine and sine of the ribs' phase, which is 0 on a crest.
  Float crease;  ///< 1 where two limbs meet, and 0 away from there.
};

/// A ribbed capsule. `offset` is from the nearest point of its axis, `across` is the signed
/// distance to that axis, and `past_tip` is how far into the round end the point is.
HAZEGEN_SHADER Limb limb(Vec2 offset, Float across, Float past_tip, Float radius) {
  // The ribs draw together at the tip.
  const Float half_width =
      sqrt(max(radius * radius - past_tip * past_tip, 0.05f * radius * radius));
  const Float around = clamp(across / half_width, -1.0f, 1.0f);
  const Float phase = around * (2.2f + 0.9f * around * around) + 0.2f;
  return {.inside = radius - length(offset),
          .normal = offset * (1.0f / radius),
          .rib = {cos_turns(phase), sin_turns(phase)},
          .crease = 0.0f};
}

HAZEGEN_SHADER Limb trunk(Vec2 p) {
  const Float from_middle = clamp(p.y, 0.0f, 1.0f) - 0.5f;
  const Float radius = 0.044f - 0.032f * from_middle * from_middle +
                       0.0011f * sin_turns(p.y * 4.3f + 0.3f * sin_turns(p.y * 2.3f));
  const Float past_tip = max(p.y - 0.955f, 0.0f) * 0.8f;
  return limb({p.x, past_tip + 3.0f * min(p.y, 0.0f)}, p.x, past_tip, radius);
}

/// Out from the trunk, round an elbow, and up.
HAZEGEN_SHADER Limb arm(Vec2 p, const Thing::Arm& shape) {
  const Uniform side = shape.reach < 0 ? -1.0f : 1.0f;
  const Uniform reach = std::abs(shape.reach);
  const Uniform elbow_radius = 0.68f * reach;
  const Float radius = (0.021f + 0.085f * reach) *
                       (0.78f + 0.22f * smoothstep(0.0f, 0.12f, p.y - shape.joint + 0.03f));
  // From the centre of the elbow's curve, outwards and down.
  const Vec2 q{p.x * side - (reach - elbow_radius), shape.joint + elbow_radius - p.y};
  const Vec2 bend{max(q.x, 0.0f), max(q.y, 0.0f)};
  const Float across = length(bend) + min(max(q.x, q.y), 0.0f) - elbow_radius;
  const Vec2 outwards = (bend + Vec2{1e-3f, 1e-3f}) * (1.0f / length(bend + Vec2{1e-3f, 1e-3f}));
  const Float past_tip = max(p.y - shape.top, 0.0f) * 0.8f;
  const Float past_root = min(p.x * side, 0.0f);
  return limb({side * (outwards.x * across + past_root), past_tip - outwards.y * across}, across,
              past_tip, radius);
}

HAZEGEN_SHADER Limb smooth_union(Limb a, Limb b) {
  constexpr Uniform kFillet = 0.012f;
  const Float t = saturate(0.5f + (b.inside - a.inside) * (0.5f / kFillet));
  return {.inside = mix(a.inside, b.inside, t) + kFillet * t * (1.0f - t),
          .normal = mix(a.normal, b.normal, t),
          .rib = mix(a.rib, b.rib, t),
          .crease = max(a.crease, 4.0f * t) * (1.0f - t)};
}

/// Further than `margin` outside it, the distance is not exact.
HAZEGEN_SHADER Limb cactus_shape(const Thing& plant, Vec2 p, Uniform margin) {
  p.x += (plant.variant - 0.5f) * 0.06f * (p.y + 0.12f * sin_turns(p.y * 1.2f));
  Limb body = trunk(p);
  for (const Thing::Arm& shape : plant.arms) {
    // The arm's radius and the fillet reach this far from the box round its axis.
    constexpr Uniform kArmThickness = 0.055f;
    const Float aside = abs(p.x - 0.5f * shape.reach) - 0.5f * std::abs(shape.reach);
    if (can_skip(max(aside, max(shape.joint - p.y, 0.8f * (p.y - shape.top))) >
                 margin + kArmThickness))
      continue;
    body = smooth_union(body, arm(p, shape));
  }
  return body;
}

/// As coverage(), but a limb that is thinner than the blur is faint.
HAZEGEN_SHADER Float limb_coverage(Float inside, Float blur) {
  return coverage(inside, blur) * min(0.06f / blur, 1.0f);
}

/// From 1 for a limb that is many pixels wide to 0 for one whose two sides share a pixel. Its
/// shading fades by this, or it would flicker between light and dark as it moves.
HAZEGEN_SHADER Uniform roundness(const Point& p) { return 1 / (1 + 1800 * p.pixel * p.pixel); }

/// How much of the sun an upright limb gets. `facing` is 1 on the side that is towards it.
HAZEGEN_SHADER Float limb_sun(const Thing& plant, const Point& p, Float facing) {
  facing = mix(0.2f, facing, roundness(p));
  return smoothstep(-0.25f + 0.6f * plant.backlight, 0.95f + 0.2f * plant.backlight, facing);
}

HAZEGEN_SHADER Paint cactus(const Palette& palette, const Thing& plant, const Point& p) {
  // Most of its box is empty.
  Float from_limbs = abs(p.x);
  for (const Thing::Arm& shape : plant.arms) {
    if (p.y < shape.joint - 0.06f - p.margin || p.y > shape.top + 1.25f * (0.06f + p.margin))
      continue;
    from_limbs = min(from_limbs, abs(p.x - 0.5f * shape.reach) - 0.5f * std::abs(shape.reach));
  }
  if (can_skip(from_limbs > 0.095f + p.margin)) return no_paint(kFarOutside);

  const Limb limb = cactus_shape(plant, {p.x, p.y}, p.margin);
  const Float alpha = limb_coverage(limb.inside, p.pixel);
  if (can_skip(alpha <= 0.0f)) return no_paint(limb.inside);

  const Float blotches = fbm({p.x * 30.0f, p.y * 11.0f}, 30 * p.pixel, 3, 0.7f, plant.salt);
  const Uniform rib_fade = detail_fade(105 * p.pixel);
  const Float rib = limb.rib.x * rib_fade;
  const Float facing =
      plant.sun_side * (limb.normal.x - 0.3f * rib_fade * limb.rib.y) + 0.55f * limb.normal.y;
  const Float sun = limb_sun(plant, p, facing);

  const Float bark = smoothstep(0.16f, 0.0f, p.y + 0.06f * blotches);
  const Rgb skin = palette.plant * mix(Rgb{1.0f, 1.0f, 1.0f}, Rgb{1.85f, 1.55f, 1.25f}, sun);
  const Rgb albedo = mix(skin, {0.42f, 0.32f, 0.22f}, 0.75f * bark);
  Rgb colour = lit(
      palette, albedo * (0.95f + 0.15f * rib + 0.1f * blotches - 0.2f * roundness(p) * limb.crease),
      sun);
  // The sand lights the shaded side, and the sun catches the spines on the ribs and the rim.
  colour = colour + palette.sand * (0.07f * roundness(p) * smoothstep(-0.3f, -1.2f, facing));
  const Float spines =
      smoothstep(0.6f, 1.0f, rib) *
      smoothstep(0.0f, 1.0f, sin_turns(p.y * 95.0f + 2.0f * limb.normal.x + 0.3f * blotches)) *
      detail_fade(190 * p.pixel);
  const Float rim = smoothstep(0.7f, 1.05f, length(limb.normal)) *
                    mix(sun, 1.0f, 0.35f * palette.dusk) * (0.36f * roundness(p) * roundness(p));
  colour =
      mix(colour, palette.sunlight * Rgb{0.85f, 0.8f, 0.56f}, spines * (0.08f + 0.3f * sun) + rim);
  // Sand drifts against the foot, and lies higher between the ribs.
  const Float above_drift = p.y - 7.0f * p.x * p.x + 0.0015f * rib + 0.005f * blotches;
  const Rgb drift = lit(palette, palette.sand * 0.85f, 0.5f * sun);
  return {mix(colour, drift, 0.8f * smoothstep(0.004f, -0.012f, above_drift)), alpha, limb.inside};
}
