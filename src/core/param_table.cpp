#include <initializer_list>
#include <limits>

#include "core/limits.h"
#include "core/param_spec.h"

namespace hazegen {
namespace {

using Field = ParamSpec::Field;
using Text = std::string_view;

struct Range {
  double min;
  double max;
  Text unit;
};

ParamSpec plain(Text name, Field field, ParamType type, Text help) {
  return {.name = name, .field = field, .type = type, .help = help};
}

ParamSpec ranged(Text name, Field field, ParamType type, Range range, Text help) {
  ParamSpec spec = plain(name, field, type, help);
  spec.min = range.min;
  spec.max = range.max;
  spec.unit = range.unit;
  return spec;
}

ParamSpec fixed(Text name, Field field, Range range, Text help) {
  return ranged(name, field, ParamType::kNumber, range, help);
}

ParamSpec animated(Text name, double Params::*field, Range range, Text help,
                   Animation animation = Animation::kValue, double Params::*scale = nullptr) {
  ParamSpec spec = fixed(name, field, range, help);
  spec.animation = animation;
  spec.rate_scale = scale;
  return spec;
}

ParamSpec choice(Text name, Field field, std::initializer_list<Text> choices, Text help) {
  ParamSpec spec = plain(name, field, ParamType::kChoice, help);
  spec.choices = choices;
  return spec;
}

std::vector<ParamSpec> make_table() {
  using enum ParamType;
  using P = Params;
  constexpr Animation kIntegrated = Animation::kRate;
  std::vector<ParamSpec> table;
  const auto group = [&](Text title, std::initializer_list<ParamSpec> rows) {
    for (const ParamSpec& row : rows) table.emplace_back(row).group = title;
  };

  // clang-format off
  group("Source", {
    plain("input", &P::input, kPath, "A picture, image sequence or video to put the haze on; - reads Y4M from stdin"),
    choice("scene", &P::scene, {"desert", "classic", "stripes"}, "What is drawn when there is no input"),
    ranged("seed", &P::seed, kInteger, {0, std::numeric_limits<std::uint32_t>::max()}, "Picks the pattern of the haze, and the landscape"),
    fixed("horizon", &P::horizon, {0.05, 0.95, "heights"}, "The horizon's height above the bottom edge, for scenes, masks and the mirage"),
  });
  group("Clip", {
    ranged("size", &P::size, kSize, {1, kMaxSide, "WxH"}, "Frame size; auto is the input's, or 1920x1080"),
    ranged("fps", &P::fps, kRate, {kMinFps, kMaxFps, "frames/s"}, "Frame rate; auto is the input's, or 30"),
    fixed("start", &P::start, {0, kMaxStart, "s"}, "Time of the first frame"),
    fixed("duration", &P::duration, {0.001, kMaxDuration, "s"}, "Length; auto is the rest of an input video, or 10"),
    plain("loop", &P::loop, kBoolean, "Repeat with no seam over the duration"),
  });
  group("Haze", {
    choice("haze", &P::haze, {"none", "fbm", "sine", "voronoi", "turbulence"}, "The displacement field"),
    animated("strength", &P::strength, {0, 0.25, "widths"}, "How far the picture is displaced; for turbulence, the RMS per axis"),
    animated("speed", &P::speed, {0, 100}, "Multiplies time", kIntegrated),
    fixed("direction", &P::direction, {-360, 360, "degrees"}, "The way that the pattern travels: 90 is up, 0 is right"),
  });
  group("Turbulence", {
    fixed("inner-scale", &P::inner_scale, {0.001, 1, "widths"}, "Size of the smallest eddies"),
    fixed("outer-scale", &P::outer_scale, {0.001, 1, "widths"}, "Size of the largest eddies"),
    animated("boil-time", &P::boil_time, {0.01, 1000, "s"}, "Time in which the pattern's correlation with itself falls to 1/e", Animation::kPeriod),
    animated("rise", &P::rise, {-10, 10, "widths/s"}, "Speed of the air along the direction", kIntegrated),
    animated("wind", &P::wind, {-10, 10, "widths/s"}, "Speed of the air across it, to the right when it rises", kIntegrated),
  });
  group("Sine", {
    animated("sine-frequency", &P::sine_frequency, {0, 2000, "radians/height"}, "How tight the ripples are"),
    animated("sine-rise", &P::sine_rise, {-10, 10, "heights/s"}, "Speed of the ripples", kIntegrated, &P::sine_frequency),
  });
  group("Voronoi", {
    animated("voronoi-density", &P::voronoi_density, {0.1, 500, "cells"}, "Cells across the frame, and up it"),
    animated("voronoi-rise", &P::voronoi_rise, {-10, 10, "heights/s"}, "Speed of the cells", kIntegrated, &P::voronoi_density),
    animated("voronoi-angle", &P::voronoi_angle, {-100, 100, "radians"}, "Scatters each cell's point"),
    animated("voronoi-angle-speed", &P::voronoi_angle_speed, {-100, 100, "radians"}, "How far that angle swings, as the sine of time"),
  });
  group("Fbm", {
    animated("fbm-scale-x", &P::fbm_scale_x, {0.1, 100, "cells"}, "Cells across the frame, in the noise that displaces sideways"),
    animated("fbm-scale-y", &P::fbm_scale_y, {0.1, 100, "cells"}, "Cells up the frame, in that noise"),
    animated("fbm-cross-scale-x", &P::fbm_cross_scale_x, {0.1, 100, "cells"}, "Cells across the frame, in the noise that displaces up and down"),
    animated("fbm-cross-scale-y", &P::fbm_cross_scale_y, {0.1, 100, "cells"}, "Cells up the frame, in that noise"),
    animated("fbm-cross", &P::fbm_cross, {0, 2}, "Strength of the second noise, relative to the first"),
    animated("fbm-drift", &P::fbm_drift, {-100, 100}, "Multiplies the speed of both noises", kIntegrated),
    animated("wave", &P::wave, {0, 2}, "Strength of the rising ripple, relative to the noise"),
    animated("wave-frequency", &P::wave_frequency, {0, 1000, "radians/height"}, "How tight that ripple is"),
    animated("wave-speed", &P::wave_speed, {-100, 100, "radians/s"}, "How fast that ripple cycles", kIntegrated),
  });
  group("Mask", {
    choice("mask", &P::mask, {"none", "horizon", "lower", "circle", "distance"}, "Where the haze acts; none is everywhere"),
    animated("mask-x", &P::mask_x, {-1, 1, "widths"}, "Moves the circle to the right"),
    animated("mask-y", &P::mask_y, {-1, 1, "heights"}, "Moves the mask up"),
    animated("mask-size", &P::mask_size, {0.01, 10}, "Multiplies the mask's extent"),
    animated("mask-softness", &P::mask_softness, {0, 10}, "Multiplies the width of the mask's edge"),
    plain("mask-invert", &P::mask_invert, kBoolean, "Swaps where the haze acts and where it does not"),
    animated("band-above", &P::band_above, {0.01, 1, "heights"}, "How far the horizon and distance masks reach above the horizon"),
    animated("band-below", &P::band_below, {0.01, 1, "heights"}, "How far they reach below it"),
    plain("mask-image", &P::mask_image, kPath, "A picture or video that multiplies the mask: white is full haze"),
    plain("holdout", &P::holdout, kPath, "A matte of the foreground, which stays sharp and is never dragged into the haze"),
    plain("depth", &P::depth, kPath, "A depth map, white for far: the haze grows with distance"),
    plain("depth-invert", &P::depth_invert, kBoolean, "Reads the depth map as white for near"),
  });
  group("Optics", {
    animated("blur", &P::blur, {0, 0.05, "widths"}, "Distance to the outer taps of the blur; 0 is off"),
    ranged("blur-taps", &P::blur_taps, kInteger, {3, kMaxBlurTaps}, "Samples in the blur: more are smoother"),
    choice("blur-shape", &P::blur_shape, {"horizontal", "round"}, "Whether the taps lie in a row, or in a ring around the centre"),
    animated("dispersion", &P::dispersion, {0, 1}, "How much further blue is displaced than green, and red less far; 0 is off"),
    choice("filter", &P::filter, {"linear", "cubic"}, "How a picture is sampled between its pixels"),
    choice("edge", &P::edge, {"clamp", "mirror", "wrap"}, "What lies outside a picture"),
  });
  group("Mirage", {
    animated("mirage", &P::mirage, {0, 100, "K"}, "How much hotter the ground is than the air; 0 is off"),
    animated("mirage-pools", &P::mirage_pools, {0, 1}, "How far the mirage breaks up into pools"),
    fixed("fov", &P::fov, {0.5, 120, "degrees"}, "The lens's vertical field of view: a narrow one magnifies the mirage"),
  });
  group("Sky", {
    fixed("sun-x", &P::sun_x, {-1, 2, "widths"}, "The sun's distance from the left edge"),
    fixed("sun-y", &P::sun_y, {0, 2, "heights"}, "The sun's height above the bottom edge"),
    animated("sun-glow", &P::sun_glow, {0, 1}, "Gain of the wide glow"),
    animated("sun-core", &P::sun_core, {0, 0.1}, "Gain of the bright core"),
    fixed("sun-size", &P::sun_size, {0.001, 0.3, "heights"}, "Radius of the sun's disc (desert)"),
    plain("sun-round", &P::sun_round, kBoolean, "Keeps the sun from stretching with the frame (classic)"),
    plain("glow-colour", &P::glow_colour, kColour, "The sun's glow"),
    plain("sun-colour", &P::sun_colour, kColour, "The sun's core"),
    plain("sky-low", &P::sky_low, kColour, "The bottom of the sky"),
    plain("sky-middle", &P::sky_middle, kColour, "The sky a little above the horizon, and the tint of distance (desert)"),
    plain("sky-high", &P::sky_high, kColour, "The top of the sky"),
    animated("cloud-cover", &P::cloud_cover, {0, 1}, "How much of the sky has cloud"),
    animated("cloud-opacity", &P::cloud_opacity, {0, 1}, "How far clouds hide the sky"),
    animated("cloud-speed", &P::cloud_speed, {-10, 10, "cells/s"}, "Speed of the clouds, to the left", kIntegrated),
    plain("cloud-colour", &P::cloud_colour, kColour, "The clouds"),
  });
  group("Land", {
    plain("mountain-low", &P::mountain_low, kColour, "The mountains' dark colour"),
    plain("mountain-high", &P::mountain_high, kColour, "The mountains' light colour"),
    plain("sand-colour", &P::sand_colour, kColour, "The sand"),
    plain("road-colour", &P::road_colour, kColour, "The road"),
    plain("marking-colour", &P::marking_colour, kColour, "The dashes on the road"),
    plain("cactus-colour", &P::cactus_colour, kColour, "The cacti"),
    fixed("zoom", &P::zoom, {0.5, 8}, "Magnifies the landscape, as a longer lens does (desert)"),
    fixed("dust", &P::dust, {0, 1}, "How quickly the land fades with distance (desert)"),
    plain("crossfade", &P::crossfade, kBoolean, "Mixes the clean picture into the warped one, which doubles edges (classic)"),
    animated("shimmer", &P::shimmer, {0, 10}, "Multiplies the brightening on the crests of the fbm ripple (classic)"),
  });
  group("Encoding", {
    choice("codec", &P::codec, {"auto", "h264", "hevc", "vp9", "prores", "ffv1"}, "Video codec; auto is VP9 in WebM and H.264 elsewhere"),
    fixed("crf", &P::crf, {0, 63}, "Constant quality, lower is better; auto is tuned to the content"),
    plain("encoder-preset", &P::encoder_preset, kText, "The encoder's speed preset, such as slow, in place of the tuned settings"),
    plain("encoder-option", &P::encoder_options, kOptions, "Passed to the encoder; may be repeated"),
    ranged("bit-depth", &P::bit_depth, kInteger, {8, 16, "bits"}, "Bits per sample; auto is the input's where the output can hold it, or 8"),
    ranged("sheet", &P::sheet, kSize, {1, kMaxSide, "COLSxROWS"}, "Tiles the clip into one PNG sprite sheet"),
  });
  // clang-format on
  return table;
}

}  // namespace

std::span<const ParamSpec> param_table() {
  static const std::vector<ParamSpec> table = make_table();
  return table;
}

}  // namespace hazegen
