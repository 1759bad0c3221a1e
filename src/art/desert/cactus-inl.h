// A saguaro cactus and its shadow. Lengths are in heights of the cactus, from its foot.
//
// To move a cactus or give it another arm, edit its line of kCacti in layout.cpp.

using Cactus = Layout::Cactus;

/// The shadow falls towards the eye, and so below the foot.
constexpr Bounds kCactusBounds{.bottom = -1.3f, .top = 1.05f};
constexpr Uniform kCactusHalfWidth = 0.3f;
constexpr Uniform kCactusShadowHalfWidth = 1.2f;
constexpr Uniform kCactusShadowTop = 0.5f;

/// The part of a cactus that is nearest to a point.
struct Surface {
  Float inside;  ///< The signed distance to the outline, positive inside.
  Vec2 normal;   ///< Its part in the picture's plane, whose length is 1 on the outline.
  Vec2 rib;      ///< The cosine and sine of the ribs' phase, which is 0 on a crest.
  Float crease;  ///< 1 where two limbs meet, and 0 away from there.
};

/// A ribbed capsule. `offset` is from the nearest point of its axis, `across` is the signed
/// distance to that axis, and `past_tip` is how far into the round end the point is.
HAZEGEN_SHADER Surface limb(Vec2 offset, Float across, Float past_tip, Float radius) {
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

HAZEGEN_SHADER Surface trunk(Vec2 p) {
  const Float from_middle = clamp(p.y, 0.0f, 1.0f) - 0.5f;
  const Float radius = 0.044f - 0.032f * from_middle * from_middle +
                       0.0011f * sin_turns(p.y * 4.3f + 0.3f * sin_turns(p.y * 2.3f));
  const Float past_tip = max(p.y - 0.955f, 0.0f) * 0.8f;
  return limb({p.x, past_tip + 3.0f * min(p.y, 0.0f)}, p.x, past_tip, radius);
}

/// Out from the trunk, round an elbow, and up.
HAZEGEN_SHADER Surface arm(Vec2 p, const Layout::Arm& shape) {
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

HAZEGEN_SHADER Surface smooth_union(Surface a, Surface b) {
  constexpr Uniform kFillet = 0.012f;
  const Float t = saturate(0.5f + (b.inside - a.inside) * (0.5f / kFillet));
  return {.inside = mix(a.inside, b.inside, t) + kFillet * t * (1.0f - t),
          .normal = mix(a.normal, b.normal, t),
          .rib = mix(a.rib, b.rib, t),
          .crease = max(a.crease, 4.0f * t * (1.0f - t))};
}

HAZEGEN_SHADER Surface cactus_shape(const Cactus& plant, Vec2 p) {
  p.x += plant.lean * (p.y + 0.12f * sin_turns(p.y * 1.2f));
  Surface body = trunk(p);
  for (const Layout::Arm& shape : plant.arms) body = smooth_union(body, arm(p, shape));
  return body;
}

/// As coverage(), but a limb that is thinner than the blur is faint.
HAZEGEN_SHADER Float limb_coverage(Float inside, Float blur) {
  return coverage(inside, blur) * min(0.06f / blur, 1.0f);
}

HAZEGEN_SHADER Float cactus_shadow(const Layout& layout, const Cactus& plant, Vec2 p) {
  const Vec2 on_ground{p.x, -p.y / (0.1f + 0.7f * plant.dip)};
  // Where the shadow of the top falls. The shape is laid along the line from the foot to there.
  const Vec2 tip{sun_side_at(layout, plant.x) * (-0.34f - 0.2f * layout.dusk),
                 0.46f + 0.94f * layout.dusk};
  const Float size = length(tip);
  const Vec2 q{(on_ground.x * tip.y - on_ground.y * tip.x) / size,
               dot(on_ground, tip) / (size * size)};
  const Float blur = 3 * layout.pixel / plant.height + 0.004f + 0.012f * saturate(q.y);
  const Float body = limb_coverage(cactus_shape(plant, {q.x, q.y + 0.02f}).inside + 0.008f, blur);
  const Float below_horizon = smoothstep(0.0f, 0.3f * plant.dip, plant.dip - p.y * plant.height);
  const Float contact = smoothstep(0.075f, 0.03f, length({p.x, (p.y + 0.005f) * 4.0f}));
  return max(body * below_horizon, contact);
}

HAZEGEN_SHADER Rgb cactus_colour(const Layout& layout, const Cactus& plant, Vec2 p,
                                 Surface surface) {
  const Uniform pixel = layout.pixel / plant.height;
  const Float blotches =
      fbm({p.x * 30.0f + plant.x * 40, p.y * 11.0f}, 30 * pixel, 4, 0.7f, layout.salt(40));
  const Uniform rib_fade = detail_fade(140 * pixel);
  const Float rib = surface.rib.x * rib_fade;
  const Float side = sun_side_at(layout, plant.x);
  const Float facing =
      side * (surface.normal.x - 0.3f * rib_fade * surface.rib.y) + 0.55f * surface.normal.y;
  const Float sun = smoothstep(-0.25f + 0.6f * layout.dusk, 0.95f + 0.2f * layout.dusk, facing);

  const Rgb skin = rgb(layout.land.cactus_colour);
  const Float bark = smoothstep(0.16f, 0.0f, p.y + 0.06f * blotches);
  const Rgb albedo =
      mix(mix(skin, skin * Rgb{1.85f, 1.55f, 1.25f}, sun), {0.42f, 0.32f, 0.22f}, 0.75f * bark);
  Rgb colour =
      lit(layout, albedo * (0.95f + 0.15f * rib + 0.1f * blotches - 0.2f * surface.crease), sun);
  // The sand lights the shaded side, and the sun catches the spines on the ribs and the rim.
  colour = colour + rgb(layout.land.sand_colour) * (0.07f * smoothstep(-0.3f, -1.2f, facing));
  const Float spines =
      smoothstep(0.6f, 1.0f, rib) *
      smoothstep(0.0f, 1.0f, sin_turns(p.y * 95.0f + 2.0f * surface.normal.x + 0.3f * blotches)) *
      detail_fade(190 * pixel);
  const Float rim =
      smoothstep(0.7f, 1.05f, length(surface.normal)) * mix(sun, 1.0f, 0.35f * layout.dusk);
  return mix(colour, sunlight(layout) * Rgb{0.85f, 0.8f, 0.56f},
             spines * (0.08f + 0.3f * sun) + 0.4f * rim);
}

/// From scene units to heights of the cactus.
HAZEGEN_SHADER Vec2 from_foot(Vec2 point, const Cactus& plant) {
  return Vec2{point.x - plant.x, point.y + plant.dip} * (1 / plant.height);
}

HAZEGEN_SHADER Layer cactus(const Layout& layout, Layer behind, Vec2 point, const Cactus& plant) {
  const Vec2 p = from_foot(point, plant);
  const Uniform pixel = layout.pixel / plant.height;
  const Uniform fade = detail_fade(8 * pixel);
  if (!can_skip(p.y >= kCactusShadowTop) &&
      !can_skip(abs(p.x) >= kCactusShadowHalfWidth + 10 * pixel)) {
    behind = cast_shadow(layout, behind, 0.95f * fade * cactus_shadow(layout, plant, p));
  }
  if (can_skip(abs(p.x) > kCactusHalfWidth + 2 * pixel)) return behind;

  const Surface surface = cactus_shape(plant, p);
  const Rgb colour = cactus_colour(layout, plant, p, surface);
  return paint_over(behind, ground_fog(layout, colour, point.x, plant.dip),
                    fade * limb_coverage(surface.inside, pixel));
}

/// Multiplies the depth matte. A near cactus stands in front of most of the hot air, so it gets
/// little haze. The patch is soft, since an edge in the matte would tear the picture.
HAZEGEN_SHADER Float cactus_depth_factor(const Layout& layout, Vec2 point, const Cactus& plant) {
  constexpr Uniform kFarDip = 0.04f;  // These are in frame heights.
  constexpr Uniform kNearDip = 0.12f;
  const Uniform dip = uniform(plant.dip * layout.scale);
  if (can_skip(dip <= kFarDip)) return 1.0f;
  const Vec2 p = from_foot(point, plant);
  const Float near = smoothstep(kFarDip, kNearDip, dip);
  return 1.0f - 0.96f * near * smoothstep(0.4f, 0.17f, abs(p.x)) * smoothstep(1.3f, 1.0f, p.y);
}

/// The land's depth matte, from 0 for near to 1 for far.
HAZEGEN_SHADER Float land_depth(const Layout& layout, Vec2 point) {
  Float depth = ground_depth(layout, point);
  for (const Cactus& plant : layout.cacti) depth *= cactus_depth_factor(layout, point, plant);
  return depth;
}
