// A Joshua tree: shaggy branches that end in rosettes of stiff leaves. Lengths are in about its
// heights, from its foot. growth.cpp gives it its branches.

constexpr Uniform kRosetteRadius = 0.092f;

/// The part of the wood that is nearest to a point.
struct Wood {
  Float inside;  ///< The signed distance to the outline, positive inside.
  Vec2 normal;
};

HAZEGEN_SHADER Wood joshua_wood(const Thing& tree, Vec2 p) {
  // Branches bow a little, and the trunk flares at its foot.
  p.x += 0.011f * sin_turns(p.y * 2.7f + tree.variant) * saturate(4.0f * p.y);
  const Float flare = 0.018f * smoothstep(0.1f, -0.04f, p.y) + 6.0f * min(p.y, 0.0f);
  Wood wood{kFarOutside, {0.0f, 0.0f}};
  for (const Thing::Branch& branch : tree.branches) {
    const Vec2 axis{branch.run, branch.rise};
    const Vec2 from_start = p - Vec2{branch.x, branch.y};
    const Uniform squared = branch.run * branch.run + branch.rise * branch.rise;
    const Vec2 offset = from_start - axis * saturate(dot(from_start, axis) * (1 / squared));
    const Float inside = branch.radius + flare - length(offset);
    wood.normal = mix(wood.normal, offset * (1 / branch.radius),
                      smoothstep(-0.008f, 0.008f, inside - wood.inside));
    wood.inside = max(wood.inside, inside);
  }
  return wood;
}

HAZEGEN_SHADER Vec2 from_rosette(const Thing::Branch& branch, Vec2 p) {
  return p - Vec2{branch.x + 1.1f * branch.run, branch.y + 1.1f * branch.rise};
}

/// The signed distance to the whole tree, with its rosettes as discs of a radius.
HAZEGEN_SHADER Float joshua_outline(const Thing& tree, Vec2 p, Float wood, Uniform radius) {
  for (const Thing::Branch& branch : tree.branches) {
    if (branch.has_leaves) wood = max(wood, radius - length(from_rosette(branch, p)));
  }
  return wood;
}

HAZEGEN_SHADER Paint joshua_tree(const Palette& palette, const Thing& tree, const Point& point) {
  const Vec2 p{point.x, point.y};
  const Wood wood = joshua_wood(tree, p);
  const Float inside = joshua_outline(tree, p, wood.inside + 0.012f, kRosetteRadius);
  if (can_skip(inside < -1.2f * point.pixel)) return no_paint(inside);

  // Dead leaves thatch all but the old trunk.
  const Float thatch = fbm({p.x * 85.0f, p.y * 30.0f}, 85 * point.pixel, 2, 0.8f, tree.salt);
  const Float shaggy = smoothstep(0.15f, 0.5f, p.y);
  const Float wood_sun =
      limb_sun(tree, point, tree.sun_side * wood.normal.x + 0.5f * wood.normal.y + 0.35f * thatch);
  const Rgb bark = mix(Rgb{0.4f, 0.31f, 0.25f}, Rgb{0.56f, 0.45f, 0.3f}, shaggy);
  Float alpha = limb_coverage(wood.inside + clamp(thatch, -1.5f, 1.5f) * (0.002f + 0.006f * shaggy),
                              point.pixel);
  Rgb colour = lit(palette, bark * (0.85f + 0.2f * thatch + 0.3f * wood_sun), wood_sun) * alpha;

  std::uint32_t salt = tree.salt;
  for (const Thing::Branch& branch : tree.branches) {
    if (!branch.has_leaves) continue;
    salt += 16;
    const Vec2 q = from_rosette(branch, p) * (1 / kRosetteRadius);
    const Uniform pixel = point.pixel / kRosetteRadius;
    const Float distance = length(q);
    if (can_skip(distance > 1 + 1.2f * pixel)) continue;
    // Noise that depends only on the direction draws leaves that radiate.
    const Vec2 way = q * (1.0f / (distance + 0.12f));
    const Float blades = fbm(way * 3.6f, 2.6f * pixel, 3, 1.2f, salt) *
                         (0.48f + std::min<Uniform>(2 * pixel, 0.35f));
    const Float reach = clamp(0.7f + 0.5f * blades, 0.3f, 1.0f);
    const Float leaves = coverage(reach - distance, pixel + 0.1f * detail_fade(9 * pixel)) *
                         smoothstep(1.0f + 1.2f * pixel, 0.9f, distance) / (1 + pixel * pixel);
    const Float sun = saturate(0.3f - 0.25f * tree.backlight +
                               (tree.sun_side * q.x + q.y) * (0.45f / (1 + 3 * pixel * pixel)) +
                               0.7f * blades * distance + 0.2f * distance);
    const Rgb green = palette.plant * mix(Rgb{0.9f, 0.92f, 0.85f}, Rgb{1.9f, 1.6f, 1.05f}, sun);
    const Rgb leaf =
        mix(green, {0.58f, 0.47f, 0.28f}, smoothstep(pixel - 0.25f, -0.7f - pixel, q.y));
    colour = mix(colour, lit(palette, leaf, sun), leaves);
    alpha = mix(alpha, 1.0f, leaves);
  }
  return {colour * (1.0f / max(alpha, 1e-4f)), alpha, inside};
}
