// The sky: a gradient, clouds, and a sun that has a disc. Lengths are in frame heights, from the
// middle of the horizon.

// The clouds are a broad, drifting fbm plus the streaks of cirrus(). These are the fbm's cells per
// frame height.
constexpr Uniform kCloudFrequencyX = 1.7f;
constexpr Uniform kCloudFrequencyY = 6;
constexpr int kCloudOctaves = 2;

/// Fine streaks, about 0 on average. They are a tile as wide as the frame, which drifts.
HAZEGEN_SHADER Float cirrus(const Layout& layout, Vec2 p, Uniform pixel) {
  // They crowd together towards the horizon.
  const Float distance = 1.0f / (max(p.y, 0.0f) + 0.38f);
  const Vec2 q{p.x * (0.6f + 0.6f * distance), distance * 2.6f + p.x * 0.55f};
  const Float sweep = perlin(q * 0.8f, layout.salt(1));
  const Float curl = fbm({q.x * 3.5f, q.y * 3.0f}, 30 * pixel, 3, 0.5f, layout.salt(2));
  const Vec2 warped{q.x * 1.1f + 0.25f * curl, (q.y + 0.42f * sweep + 0.045f * curl) * 3.2f};
  return 0.2f * fbm(warped, 14 * pixel, 5, 0.62f, layout.salt(3)) + 0.04f * curl;
}

/// In frame widths right of the middle. From here to its right edge, the tile of cirrus fades into
/// what lies before its left edge, so that it repeats with no seam.
constexpr Uniform kCirrusFadeStart = 0.3f;

/// The correlation of the cirrus with itself, moved by this many of the clouds' cells.
inline double cirrus_correlation(double cells) { return std::exp(-20 * cells * cells); }

/// The side of the dither's square tile, in pixels.
constexpr int kDitherSide = 64;

/// A still grain of up to a level, which hides banding. `index` counts pixels through the tile.
HAZEGEN_SHADER Float dither(Float index) { return (random(index, 0) - 0.5f) * (2.0f / 255); }

/// One row of the sky in one frame.
class SkyRow {
 public:
  /// `params` are those of the frame, since the weather may be animated.
  HAZEGEN_SHADER SkyRow(const Layout& layout, const Params& params, Uniform y)
      : sky_(params),
        glow_colour_(rgb(params.sky.glow_colour)),
        sun_colour_(rgb(params.sky.sun_colour)),
        sun_radius_(uniform(params.sky.sun_size)),
        above_sun_(y - uniform(params.sky.sun_y - params.world.horizon)),
        limb_sharpness_(uniform(0.4 / (layout.pixel * layout.scale))),
        core_(uniform(params.weather.sun_core * params.sky.sun_size * params.sky.sun_size *
                      kCorePerArea)) {
    const Float up = saturate(y / uniform(std::max(1 - params.world.horizon, 0.4)));
    // The weights of the low and the high colour; the middle one takes the rest.
    const Float falloff = (1.0f - up) * (1.0f - up) * (1.0f - up);
    const Float low = falloff * falloff;
    const Float high = (1.0f - low) * mix(up, ease(up), 0.4f);
    // The gradient takes the square root of its height.
    const Float blend = high / (low + high);
    clear_ = mix(rgb(params.sky.middle), sky_.gradient(blend * blend), low + high);
    cloud_fade_ = smoothstep(0.03f, 0.4f, up);
    // Dust spreads the glow along the horizon.
    glow_ = uniform(params.weather.sun_glow) * (1.0f + 2 * layout.dusk * (1.0f - up) * (1.0f - up));
  }

  /// The sun is mixed in, not added, so no channel clips first and the bloom keeps its hue.
  HAZEGEN_SHADER Rgb colour(Float right_of_sun, Float cloud_noise) const {
    const Float squared = right_of_sun * right_of_sun + above_sun_ * above_sun_;
    const Float distance = rough_sqrt(squared);
    const Float cloud = sky_.cloud(0.68f * cloud_noise - 0.155f) * cloud_fade_;
    const Float glow = glow_ * (1.0f + cloud);
    const Rgb sky = mix(sky_.with_cloud(clear_, cloud), glow_colour_,
                        glow * rough_reciprocal(glow + 0.3f * distance + 1.5f * squared + 1e-4f));
    Float sun = core_ * rough_reciprocal(core_ + squared + 1e-6f);
    if (!can_skip((distance - sun_radius_) * limb_sharpness_ >= 1.0f)) {
      const Float disc = ease(saturate((sun_radius_ - sqrt(squared)) * limb_sharpness_ + 0.5f));
      sun = mix(sun, 1.0f, disc);
    }
    return mix(sky, sun_colour_, sun);
  }

 private:
  /// The core grows with the disc, so that the bloom looks the same at any size.
  static constexpr double kCorePerArea = 2500;

  Sky sky_;
  Rgb glow_colour_;
  Rgb sun_colour_;
  Uniform sun_radius_;
  Uniform above_sun_;
  Uniform limb_sharpness_;  ///< The reciprocal of the width of the disc's edge.
  Uniform core_;
  Rgb clear_;
  Float cloud_fade_;
  Float glow_;
};
