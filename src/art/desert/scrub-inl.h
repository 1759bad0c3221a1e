// Bushes, tufts of dry grass and stones. Each slice is cut into cells, which hold one or none.

/// How one kind of thing is scattered. Lengths are in eye heights.
struct Placement {
  Uniform cell_width;  ///< It must hold the shadow too.
  Uniform max_radius;
  Uniform road_margin;  ///< They keep this far from the asphalt.
  Uniform density;      ///< The share of the cells that hold one.
};

constexpr Placement kBushes{
    .cell_width = 1.7f, .max_radius = 0.27f, .road_margin = 0.55f, .density = 0.4375f};
constexpr Placement kStones{
    .cell_width = 0.5f, .max_radius = 0.07f, .road_margin = 0.1f, .density = 0.3125f};

// In eye heights.
constexpr Bounds kBushBounds{.bottom = -0.4f, .top = 0.5f};
constexpr Bounds kStoneBounds{.bottom = -0.13f, .top = 0.16f};
// How far each reaches from its foot, with its shadow, in its own radii.
constexpr Uniform kBushReach = 2.5f;
constexpr Uniform kStoneReach = 2.3f;

/// Whether bushes and stones stand on this slice.
HAZEGEN_SHADER bool has_scrub(const Layout& layout, Slice slice) {
  return slice.dip > 0.9f * layout.shore_dip;
}

/// The bush or stone in whose cell a pixel is.
struct Instance {
  Vec2 p;         ///< The pixel, from the instance's foot, in its radii.
  Float pixel;    ///< A pixel's size, in its radii.
  Float variant;  ///< Random, from 0 to 1.
  Float exists;   ///< 1, or 0 for an empty cell.
};

/// `p` is on the slice.
HAZEGEN_SHADER Instance instance_at(const Layout& layout, const Placement& placement, Vec2 p,
                                    Uniform dip, std::uint32_t salt) {
  const Float shift = random(0.0f, salt + 4);
  const Float cell = floor(p.x / placement.cell_width + shift);
  const Float x = (cell - shift + 0.42f + 0.16f * random(cell, salt)) * placement.cell_width;
  const Float growth = random(cell, salt + 1);
  // They are stunted near the dry lake.
  const Float radius = placement.max_radius *
                       mix(0.3f, 1.0f, smoothstep(0.8f, 2.0f, dip / layout.shore_dip)) *
                       (0.3f + 0.7f * growth * growth);
  const Float variant = random(cell, salt + 2);
  const Float off_road = step(kRoadHalfWidth + placement.road_margin, abs(x + kEyeOffCentre));
  return {.p = Vec2{p.x - x, p.y + 0.08f * (variant - 0.5f)} * (1.0f / radius),
          .pixel = layout.pixel / dip / radius,
          .variant = variant,
          .exists = off_road * step(1 - placement.density, random(cell, salt + 3))};
}

/// An oval shadow on the side away from the sun. `ragged` roughens its edge.
HAZEGEN_SHADER Float blob_shadow(const Layout& layout, const Instance& caster, Float sun_side,
                                 Float ragged) {
  const Uniform stretch = 0.35f * layout.dusk;
  const Float distance = length({(caster.p.x + 0.55f * sun_side) * 0.75f,
                                 (caster.p.y + 0.08f + stretch) / (0.28f + stretch)});
  return smoothstep(1.1f, 0.6f, distance + ragged) * caster.exists /
         (1.0f + caster.pixel * caster.pixel);
}

/// Some of them are tufts of grass.
HAZEGEN_SHADER Layer bushes(const Layout& layout, Layer behind, Vec2 point, Slice slice) {
  const Vec2 p = on_slice(point, slice);
  const std::uint32_t salt = layout.salt(200 + slice.index);
  const Instance bush = instance_at(layout, kBushes, p, slice.dip, salt);
  if (can_skip(bush.exists * (kBushReach - length(bush.p)) <= 0.0f)) return behind;

  const Uniform pixel = layout.pixel / slice.dip / (0.6f * kBushes.max_radius);
  const Float side = sun_side_at(layout, p.x * slice.dip);
  const Float is_grass = step(0.625f, bush.variant);
  const Float distance = length({bush.p.x, bush.p.y * 1.15f});
  const Vec2 noise_p = bush.p + Vec2{bush.variant * 50.0f, 0.0f};
  const Float lumps = fbm(noise_p * 2.2f, 2.2f * pixel, 1, 1, salt);
  const Float leaves = fbm(noise_p * 7.0f, 7 * pixel, 3, 1.15f, salt + 5);
  const Float fan = bush.p.x / (distance + bush.p.y * 0.6f + 0.35f + abs(bush.p.y) * 0.1f);
  const Float stems =
      fbm({fan * 11.0f + bush.variant * 50.0f, distance * 0.9f}, 9 * pixel, 2, 0.9f, salt + 8);
  const Float ragged = clamp(
      mix(0.2f * lumps + 0.15f * leaves + 0.14f * stems, 0.42f * stems + 0.1f * lumps, is_grass),
      -0.45f, 0.6f);
  const Float underside = bush.p.y + 0.07f - 0.22f * bush.p.x * bush.p.x + 0.06f * leaves;
  const Float alpha = coverage(0.9f - distance - ragged, bush.pixel + 0.04f) *
                      coverage(underside, bush.pixel + 0.02f) * bush.exists *
                      smoothstep(1.6f, 1.3f, distance);

  const Float sun = saturate(0.2f + 0.65f * bush.p.y + 0.3f * side * bush.p.x - 0.3f * lumps +
                             mix(0.33f * soft_sign(leaves, 0.9f), 0.3f * stems + 0.2f, is_grass));
  const Rgb green = mix(rgb(layout.land.cactus_colour), {0.72f, 0.68f, 0.46f}, 0.3f + bush.variant);
  const Rgb straw = rgb(layout.land.sand_colour) * Rgb{0.92f, 0.98f, 0.85f};
  const Rgb colour =
      lit(layout, mix(green, straw, is_grass) * (0.72f - 0.2f * layout.dusk + 0.36f * sun),
          sun * mix(1.0f, 0.8f * sun, layout.dusk));
  const Float shadow = blob_shadow(layout, bush, side, 0.35f * ragged) * (0.9f - 0.3f * is_grass);
  return paint_over(cast_shadow(layout, behind, shadow),
                    ground_fog(layout, colour, p.x * slice.dip, slice.dip), alpha);
}

HAZEGEN_SHADER Layer stones(const Layout& layout, Layer behind, Vec2 point, Slice slice) {
  const Vec2 p = on_slice(point, slice);
  const std::uint32_t salt = layout.salt(300 + slice.index);
  const Instance stone = instance_at(layout, kStones, p, slice.dip, salt);
  if (can_skip(stone.exists * (kStoneReach - length(stone.p)) <= 0.0f)) return behind;

  const Float side = sun_side_at(layout, p.x * slice.dip);
  const NoiseSample chips =
      perlin_with_gradient({stone.p.x * 0.9f + stone.variant * 50.0f, stone.p.y * 1.2f}, salt);
  const Float distance = length({stone.p.x, (stone.p.y - 0.15f) * 1.45f}) + 0.28f * chips.value;
  const Float underside = stone.p.y + 0.12f - 0.14f * stone.p.x * stone.p.x;
  const Float alpha = coverage(0.9f - distance, stone.pixel) * coverage(underside, stone.pixel) *
                      stone.exists * smoothstep(1.6f, 1.3f, length(stone.p));
  const Float facing = side * (0.7f * stone.p.x + 0.22f * chips.gradient.x) + 1.2f * stone.p.y +
                       0.2f * chips.gradient.y - 0.3f - 0.4f * layout.dusk;
  const Float sun =
      0.6f * coverage(facing, stone.pixel + 0.1f) + 0.4f * smoothstep(-1.0f, 1.0f, facing);
  const Rgb albedo =
      mix(rgb(layout.land.sand_colour) * 0.9f, {0.56f, 0.49f, 0.45f}, 0.2f + 0.8f * stone.variant);
  const Float shadow = blob_shadow(layout, stone, side, 0.0f);
  return paint_over(cast_shadow(layout, behind, shadow),
                    ground_fog(layout, lit(layout, albedo, sun), p.x * slice.dip, slice.dip),
                    alpha);
}
