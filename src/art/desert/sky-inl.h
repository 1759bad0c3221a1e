// The sky: a gradient, clouds, and a sun with a limb and a bloom. Lengths are in heights of the
// frame at zoom 1, from the middle of the home view's horizon.

// The clouds are a broad, drifting fbm plus the streaks of cirrus(). These are the fbm's cells per
// frame height.
constexpr Uniform kCloudFrequencyX = 1.7f;
constexpr Uniform kCloudFrequencyY = 6;
constexpr int kCloudOctaves = 2;

HAZEGEN_SHADER Float cirrus_streaks(Vec2 p, Uniform pixel, std::uint32_t salt) {
  // They crowd together towards the horizon. Above this height they keep their size, or a camera
  // that looks up would see them drawn out without end.
  constexpr Uniform kTopOfPerspective = 0.7f;
  const Float distance = 1.0f / (clamp(p.y, 0.0f, kTopOfPerspective) + 0.38f);
  const Float overhead = max(p.y - kTopOfPerspective, 0.0f) * distance * distance;
  const Vec2 q{p.x * (0.6f + 0.6f * distance), (distance - overhead) * 2.6f + p.x * 0.55f};
  const Float sweep = perlin(q * 0.8f, salt);
  const Float curl = fbm({q.x * 3.5f, q.y * 3.0f}, 30 * pixel, 3, 0.5f, salt + 8);
  const Vec2 warped{q.x * 1.1f + 0.25f * curl, (q.y + 0.42f * sweep + 0.045f * curl) * 3.2f};
  return 0.2f * fbm(warped, 14 * pixel, 6, 0.62f, salt + 16) + 0.04f * curl;
}

constexpr std::uint32_t kCirrusSalt = 463;
/// The cirrus repeats after this, so that it can drift for ever.
constexpr Uniform kCirrusPeriod = 3;

/// Fine streaks, from -½ to ½.
HAZEGEN_SHADER Float cirrus(Vec2 p, Uniform pixel, std::uint32_t salt) {
  const Float x = (fract(p.x * (1 / kCirrusPeriod) + 0.5f) - 0.5f) * kCirrusPeriod;
  // The end of a period fades into what lies before its start.
  const Float fade = smoothstep(0.35f * kCirrusPeriod, 0.5f * kCirrusPeriod, x);
  Float sum = 0.0f;
  for (int copy = 0; copy < (can_skip(fade <= 0.0f) ? 1 : 2); ++copy) {
    sum += cirrus_streaks({x - uniform(copy) * kCirrusPeriod, p.y}, pixel, salt) *
           (copy == 0 ? 1.0f - fade : fade);
  }
  return clamp(sum, -0.5f, 0.5f);
}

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
  HAZEGEN_SHADER SkyRow(const DesertLayout& layout, const Params& params, Uniform y)
      : sky_(params),
        glow_colour_(rgb(params.sky.glow_colour)),
        sun_colour_(rgb(params.sky.sun_colour)),
        limb_colour_(
            mix(sun_colour_, glow_colour_ * glow_colour_ * 0.4f + glow_colour_ * 0.6f, 0.8f)),
        bloom_colour_(mix(sun_colour_, limb_colour_, 0.62f)),
        sun_radius_(uniform(params.sky.sun_size)),
        above_sun_(y - uniform(layout.sun_y)),
        limb_sharpness_(uniform(0.4 / (layout.camera.pixel * layout.focal))),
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
    // Through more air, the lower limb of a low sun is redder.
    reddening_ = uniform(layout.dusk) * 0.3f * smoothstep(0.2f, -1.3f, above_sun_ / sun_radius_);
    cloud_fade_ = smoothstep(0.03f, 0.4f, up);
    // Dust spreads the glow along the horizon.
    glow_ = uniform(params.weather.sun_glow) *
            (1.0f + 2 * uniform(layout.dusk) * (1.0f - up) * (1.0f - up));
  }

  /// The sun is mixed in, not added, so no channel clips first and the bloom keeps its hue.
  HAZEGEN_SHADER Rgb colour(Float right_of_sun, Float cloud_noise) const {
    const Float squared = right_of_sun * right_of_sun + above_sun_ * above_sun_;
    const Float distance = rough_sqrt(squared);
    const Float cloud = sky_.cloud(0.68f * cloud_noise - 0.155f) * cloud_fade_;
    const Float glow = glow_ * (1.0f + cloud);
    const Rgb sky = mix(sky_.with_cloud(clear_, cloud), glow_colour_,
                        glow * rough_reciprocal(glow + 0.3f * distance + 1.5f * squared + 1e-4f));
    const Float bloom = core_ * rough_reciprocal(core_ + squared + 1e-6f);
    const Rgb blooming = mix(sky, bloom_colour_, bloom);
    const Float past_limb = distance - sun_radius_;
    if (can_skip(past_limb >= kAureole * sun_radius_ + 1.0f / limb_sharpness_)) return blooming;

    // The aureole hugs the disc, which darkens towards its limb.
    const Float radii = sqrt(squared) * (1 / sun_radius_);
    const Float close = saturate(1.0f - (radii - 1.0f) * (1 / kAureole));
    const Float aureole = close * close * (0.25f + 0.37f * close * close * close * close);
    const Float limb = 1.0f - sqrt(saturate(1.0f - 0.96f * radii * radii));
    const Rgb disc =
        mix(sun_colour_, limb_colour_,
            saturate(limb * (0.25f + 0.55f * limb) + reddening_ + 0.25f * cloud - 0.08f));
    const Float inside = ease(saturate((1.0f - radii) * (sun_radius_ * limb_sharpness_) + 0.5f));
    return mix(mix(blooming, bloom_colour_, aureole), disc, inside);
  }

 private:
  /// The core grows with the disc, so that the bloom looks the same at any size.
  static constexpr double kCorePerArea = 2500;
  /// How far the aureole reaches past the limb, in the sun's radii.
  static constexpr Uniform kAureole = 1.8f;

  Sky sky_;
  Rgb glow_colour_;
  Rgb sun_colour_;
  Rgb limb_colour_;
  Rgb bloom_colour_;
  Uniform sun_radius_;
  Uniform above_sun_;
  Uniform limb_sharpness_;  ///< The reciprocal of the width of the disc's edge.
  Uniform core_;
  Rgb clear_;
  Float reddening_;
  Float cloud_fade_;
  Float glow_;
};
