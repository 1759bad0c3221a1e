// Lines of dunes near the shore of the dry lake. Lengths are in eye heights.

constexpr Bounds kDuneBounds{.bottom = -0.2f, .top = 0.7f};

/// Dunes stand two slices forward of their turn to be painted, so that plants grow on their feet.
HAZEGEN_SHADER Slice dune_slice(Slice slice) { return {slice.index, 1.21f * slice.dip}; }

/// This and dunes() take a dune_slice().
HAZEGEN_SHADER bool has_dunes(const Layout& layout, Slice slice) {
  return slice.index % 3 == 2 && slice.dip > 1.1f * layout.shore_dip &&
         slice.dip < 3.4f * layout.shore_dip + 0.01f;
}

HAZEGEN_SHADER Layer dunes(const Layout& layout, Layer behind, Vec2 point, Slice slice) {
  const Vec2 p = on_slice(point, slice);
  const std::uint32_t salt = layout.salt(100 + slice.index);
  const Uniform pixel = layout.pixel / slice.dip;
  const Uniform size = std::min<Uniform>(1.05f - 0.7f * layout.shore_dip / slice.dip, 0.55f);
  const Float u = p.x * (0.095f / size);
  const Float off_road = smoothstep(1.8f, 2.2f + 5 * size, abs(p.x));
  const Float height =
      size * off_road * (0.75f + 0.5f * clamp(perlin({u * 0.8f, 0.37f}, salt), -1.0f, 1.0f));
  const Float phase = u + 0.45f * perlin({u, 7.5f}, salt) + random(0.0f, salt);
  const Float wave = sin_turns(0.5f * phase);
  const Float peak = 1.0f - sqrt(wave * wave + 0.012f);
  const Float crest = height * (0.25f + 0.75f * peak);
  const Float foot = smoothstep(-0.12f * size, 0.3f * size, p.y);
  const Float alpha =
      coverage(crest - p.y, pixel) * foot * saturate(6.0f * off_road) * detail_fade(pixel);
  if (can_skip(alpha <= 0.0f)) return behind;

  // A ridge snakes down from each peak, between the sunny side and the shaded one.
  const Float down = (crest - p.y) / size;
  const Float ridge = phase * layout.sun_side + 0.09f * sin_turns(down * 1.3f) - 0.16f * down;
  const Float shade = soft_sign(sin_turns(-ridge), 0.02f + 2.5f * pixel / size) *
                      smoothstep(-1.0f, 0.5f, cos_turns(ridge));
  const Float side_light =
      mix(0.2f + 0.15f * layout.dusk, -0.85f * ground_sun(layout), 0.5f + 0.5f * shade);
  const Float sun = ground_sun(layout) + side_light * abs(shade) + 0.1f - 0.25f * down;
  const Rgb colour = lit(layout, rgb(layout.land.sand_colour), sun);
  return paint_over(behind, ground_fog(layout, colour, p.x * slice.dip, slice.dip), alpha);
}
