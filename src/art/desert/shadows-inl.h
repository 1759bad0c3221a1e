// The shadows that trees and posts cast on the ground.

/// A shadow that is thinner than the blur fades, so that it stays within its bounds.
HAZEGEN_SHADER Float shadow_shape(const Thing& thing, Vec2 p, Uniform blur_x, Uniform blur_y) {
  if (thing.kind == Kind::kPost) {
    return line(p.x, kPostHalfWidth, std::min<Uniform>(blur_x + 0.01f, 0.1f)) *
           line(p.y - 0.5f, 0.5f, std::min<Uniform>(blur_y, 0.08f)) / (1 + 100 * blur_x * blur_x);
  }
  const Uniform wanted = std::max(blur_x, 0.6f * blur_y);
  const Float blur = std::min<Uniform>(wanted, 0.04f) + 0.003f + 0.012f * saturate(p.y);
  const Vec2 q{p.x, p.y + 0.02f};
  const Float inside =
      thing.kind == Kind::kSaguaro
          ? cactus_shape(thing, q, 0.08f).inside
          : joshua_outline(thing, q, joshua_wood(thing, q).inside, 0.75f * kRosetteRadius);
  const Float foot = smoothstep(0.085f, 0.03f, length({p.x, 0.6f * p.y - 0.025f}));
  return 0.95f * max(coverage(inside + 0.008f, blur), foot) / (1 + 30 * wanted * wanted);
}

/// How much of the sun a thing keeps from the ground that a ray lands on.
HAZEGEN_SHADER Float shadow(const DesertLayout& layout, const Thing& thing, const GroundRow& row,
                            Float right) {
  const Vec2 offset{right * row.distance - thing.x, row.distance - thing.distance};
  const auto light_x = uniform(layout.light.x);
  const auto light_z = uniform(layout.light.z);
  // The shape is laid along the light, in its shader's units.
  const Uniform long_unit = thing.height * uniform(layout.shadow_length);
  const Vec2 p{(offset.x * light_z - offset.y * light_x) * (1 / uniform(thing.width)),
               (offset.x * light_x + offset.y * light_z) * (-1 / long_unit)};
  const Uniform deep = std::hypot(row.pixel_depth, 0.5f * thing.sweep_z);
  const Uniform wide = std::hypot(row.pixel_width, 0.5f * thing.sweep_x);
  const Uniform askew = std::abs(light_x - light_z * thing.x / thing.distance);
  const Uniform blur_x = (wide + deep * askew) / thing.width;
  const Uniform blur_y = (deep * std::abs(light_z) + wide * std::abs(light_x)) / long_unit;
  return thing.opacity * shadow_shape(thing, p, blur_x, blur_y);
}
