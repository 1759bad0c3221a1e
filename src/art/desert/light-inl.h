// How the land is antialiased, lit, faded with distance and laid over what is behind it.

/// The land painted so far, premultiplied: the picture is `colour` + `transparency` × the sky.
struct Layer {
  Rgb colour;
  Float transparency;
};

HAZEGEN_SHADER Layer empty_layer() { return {{0.0f, 0.0f, 0.0f}, 1.0f}; }

HAZEGEN_SHADER Layer paint_over(Layer behind, Rgb colour, Float alpha) {
  return {mix(behind.colour, colour, alpha), behind.transparency * (1.0f - alpha)};
}

/// The heights between which a shape and its shadow lie. The kernels cull the rows outside them, so
/// bounds must grow with their shape.
struct Bounds {
  Uniform bottom;
  Uniform top;
};
/// An antialiased edge reaches at most this many pixels past its bounds.
constexpr Uniform kEdgePixels = 4;

/// The share of a pixel that a shape covers, for a signed distance that is positive inside. The
/// edge is two pixels wide, so that it stays smooth when the haze warps it.
HAZEGEN_SHADER Float coverage(Float inside, Float pixel) {
  return ease(saturate(inside / (2.2f * pixel) + 0.5f));
}

/// The share of a pixel that a line covers, `offset` from its middle. A thin one is faint.
HAZEGEN_SHADER Float line(Float offset, Float half_width, Float pixel) {
  return coverage(offset + half_width, pixel) - coverage(offset - half_width, pixel);
}

/// Like the sign of x, but passing through 0 over about `width`.
HAZEGEN_SHADER Float soft_sign(Float x, Float width) { return x / sqrt(x * x + width * width); }

HAZEGEN_SHADER Rgb sunlight(const Layout& layout) {
  return mix(Rgb{1.08f, 1.05f, 1.0f}, rgb(layout.sky.glow_colour) * 1.35f, 0.8f * layout.dusk);
}

HAZEGEN_SHADER Rgb skylight(const Layout& layout) {
  const Rgb sky = mix(rgb(layout.sky.middle), rgb(layout.sky.high), 0.6f);
  return Rgb{0.44f, 0.3f, 0.32f} * (1 - 0.3f * layout.dusk) + sky * 0.42f;
}

/// The colour of a surface that gets this much of the sun, from 0 to 1.
HAZEGEN_SHADER Rgb lit(const Layout& layout, Rgb albedo, Float sun) {
  return albedo * mix(skylight(layout), sunlight(layout), sun);
}

/// How much of the sun level ground gets.
HAZEGEN_SHADER Uniform ground_sun(const Layout& layout) { return 0.85f - 0.47f * layout.dusk; }

/// Darkens level ground towards what the sky alone gives it.
HAZEGEN_SHADER Layer cast_shadow(const Layout& layout, Layer ground, Float amount) {
  const Rgb shaded = skylight(layout) * 0.88f;
  const Rgb full = mix(skylight(layout), sunlight(layout), ground_sun(layout));
  const Rgb ratio{shaded.r / full.r, shaded.g / full.g, shaded.b / full.b};
  return {mix(ground.colour, ground.colour * ratio, amount), ground.transparency};
}

/// Which side the sun is on for something at x, from -1 for the left to 1 for the right.
HAZEGEN_SHADER Float sun_side_at(const Layout& layout, Float x) {
  return mix(layout.sun_side, soft_sign(layout.sun_x - x, 0.14f * layout.half_width),
             std::min<Uniform>(1.5f * layout.dusk, 1));
}

/// 1 directly below a low sun, and 0 far to its side or when it is high.
HAZEGEN_SHADER Float glare(const Layout& layout, Float x) {
  const Float from_sun = (x - layout.sun_x) * uniform(3 * layout.scale);
  return layout.dusk / (1.0f + from_sun * from_sun);
}

/// Aerial perspective. The air has the colour of warm dust at an `altitude` of 0, and is blue at 1.
HAZEGEN_SHADER Rgb fog(const Layout& layout, Rgb colour, Float x, Float optical_depth,
                       Float altitude) {
  const Rgb blue = mix(rgb(layout.sky.middle), rgb(layout.sky.high), 0.15f);
  const Rgb air = mix(mix(rgb(layout.sky.low), blue, altitude), rgb(layout.sky.glow_colour),
                      0.75f * glare(layout, x));
  return mix(air, colour, 1.0f / (1.0f + optical_depth * layout.dust));
}

/// A band of dust along the horizon, which hides where the plain meets the mountains.
HAZEGEN_SHADER Rgb horizon_fog(const Layout& layout, Rgb colour, Vec2 point) {
  const Float height = point.y * (1 / (0.15f * layout.shore_dip + 0.004f));
  const Float thinning = 1.0f + height * height;
  return fog(layout, colour, point.x, 2.2f / (thinning * sqrt(thinning)), 0.35f);
}

/// All the fog in front of something that stands on the ground at this dip.
HAZEGEN_SHADER Rgb ground_fog(const Layout& layout, Rgb colour, Float x, Uniform dip) {
  const Uniform optical_depth = 0.007f / (dip * uniform(std::sqrt(layout.scale)) + 0.01f);
  return horizon_fog(layout, fog(layout, colour, x, optical_depth, 0.1f), {x, dip});
}
