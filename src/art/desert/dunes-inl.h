// A dune of any size. x runs from -1 to 1 across it, and y from 0 at its foot to 1 at its peak.

HAZEGEN_SHADER Paint dune(const Palette& palette, const Thing& mound, const Point& p) {
  const Uniform aspect = mound.height / mound.width;
  const Uniform pixel_x = p.pixel * aspect;
  const Uniform summit = 0.6f * (mound.variant - 0.5f);
  const Float from_summit = p.x - summit * saturate(1.0f - p.x * p.x);
  const Float flank = saturate((1.0f - length({from_summit, 0.035f})) * (1 / 0.965f));
  const Float crest = flank * flank * (1.7f - 0.7f * flank) *
                      (0.95f + 0.05f * sin_turns(1.1f * p.x + 7 * mound.variant));
  // Its near side spreads towards the eye, and merges with the ground.
  const Float foot = smoothstep(-0.3f, 0.18f, p.y);
  const Float alpha = coverage(crest - p.y - 0.3f * std::min<Uniform>(p.y, 0), 1.1f * p.pixel) *
                      foot * smoothstep(0.0f, 0.35f, flank);
  const Float inside = min(min(crest - p.y, p.y + 0.1f), (0.9f - abs(p.x)) * (1 / aspect));
  if (can_skip(alpha <= 0.0f)) return no_paint(inside);

  // A sharp ridge snakes down from the peak, between the sunny side and the slip face.
  const Uniform down = 1 - p.y;
  const Uniform side = mound.sun_side < 0 ? -1 : 1;
  const Float swing = (0.03f + 0.07f * mound.variant) * sin_turns(down * 0.9f) * (0.3f + down) +
                      (0.55f * mound.variant - 0.2f) * down * down;
  const Float past_ridge = swing - from_summit * side;
  const Float lee = coverage(past_ridge, 1.2f * pixel_x + 0.35f * p.pixel + 0.002f);
  const Float swell = fbm({p.x * 2.5f, p.y * 2.2f + p.x}, 2.5f * p.pixel, 3, 0.45f, mound.salt);
  // The slip face is darkest under its brink, and the sand around lights its foot.
  const Float hollow = smoothstep(-0.3f, 0.45f, p.y + 0.06f * swell - 0.05f * flank);
  // In line with the sun the sides swap, so there they look alike.
  const Uniform contrast = std::min<Uniform>(1.4f * std::abs(mound.sun_side), 1);
  const Float shaded = palette.ground_sun * (1.0f - 0.95f * hollow);
  const Float under_crest = smoothstep(0.45f, 0.0f, crest - p.y);
  const Float windward = contrast * saturate(-2.5f * past_ridge) * (1.0f - under_crest);
  const Float brink = max(under_crest, contrast * saturate(1.0f + 5.0f * past_ridge));
  const Float sunny = palette.ground_sun + hollow * ((0.2f + 0.12f * palette.dusk) * brink -
                                                     (0.2f + 0.1f * mound.backlight) * windward);
  const Float ripples =
      sin_turns(p.y * 34.0f + p.x * 22.0f + 5.0f * swell) * detail_fade(100 * p.pixel);
  const Float sun = mix(sunny + 0.035f * ripples, shaded, mix(0.4f, lee, contrast)) + 0.07f * swell;
  return {lit(palette, palette.sand * Rgb{1.0f, 0.98f, 0.96f}, sun), alpha, inside};
}
