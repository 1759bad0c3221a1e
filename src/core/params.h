// The value of every parameter. param_table.cpp gives each its name, range and meaning.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/units.h"

namespace hazegen {

enum class Scene { kDesert, kClassic, kStripes };
enum class Haze { kNone, kFbm, kSine, kVoronoi, kTurbulence };
enum class Mask { kNone, kHorizon, kLower, kCircle, kDistance };
enum class BlurShape { kHorizontal, kRound };
enum class Filter { kLinear, kCubic };
enum class Edge { kClamp, kMirror, kWrap };
enum class Codec { kAuto, kH264, kHevc, kVp9, kProres, kFfv1 };

/// What a clip with no input to take them from gets.
inline constexpr Size kDefaultSize{1920, 1080};
inline constexpr Rate kDefaultRate{30, 1};
inline constexpr double kDefaultDuration = 10;

/// The defaults are the look that an input gets; the scenes start from presets.
struct Params {
  std::string input;
  Scene scene = Scene::kDesert;
  std::uint32_t seed = 0;
  double horizon = 0.38;

  std::optional<Size> size;
  std::optional<Rate> fps;
  double start = 0;
  std::optional<double> duration;
  bool loop = false;

  Haze haze = Haze::kTurbulence;
  double strength = 0.0008;
  double speed = 1;
  double direction = 90;

  double inner_scale = 0.016;
  double outer_scale = 0.1;
  double boil_time = 0.3;
  double rise = 0.07;
  double wind = 0.01;

  double sine_frequency = 100;
  double sine_rise = 0.25;

  double voronoi_density = 50;
  double voronoi_rise = 0.125;
  double voronoi_angle = 30;
  double voronoi_angle_speed = 10;

  double fbm_scale_x = 6;
  double fbm_scale_y = 15;
  double fbm_cross_scale_x = 8;
  double fbm_cross_scale_y = 10;
  double fbm_cross = 0.3;
  double fbm_drift = 1;
  double wave = 0.5;
  double wave_frequency = 60;
  double wave_speed = 4;

  Mask mask = Mask::kNone;
  double mask_x = 0;
  double mask_y = 0;
  double mask_size = 1;
  double mask_softness = 1;
  bool mask_invert = false;
  double band_above = 0.35;
  double band_below = 0.15;
  std::string mask_image;
  std::string holdout;
  std::string depth;
  bool depth_invert = false;

  double blur = 0;
  std::uint32_t blur_taps = 3;
  BlurShape blur_shape = BlurShape::kHorizontal;
  double dispersion = 0;
  Filter filter = Filter::kCubic;
  Edge edge = Edge::kMirror;

  double mirage = 0;
  double mirage_pools = 0.6;
  double fov = 12;

  double sun_x = 0.65;
  double sun_y = 0.78;
  double sun_glow = 0.03;
  double sun_core = 0.001;
  double sun_size = 0.03;
  bool sun_round = true;
  Colour glow_colour{1, 0.85, 0.4};
  Colour sun_colour{1, 0.95, 0.7};
  Colour sky_low{0.9, 0.7, 0.45};
  Colour sky_middle{0.55, 0.73, 0.9};
  Colour sky_high{0.25, 0.55, 0.95};
  double cloud_cover = 0.5;
  double cloud_opacity = 0.7;
  double cloud_speed = 0.02;
  Colour cloud_colour{1, 0.98, 0.95};

  Colour mountain_low{0.35, 0.3, 0.4};
  Colour mountain_high{0.55, 0.45, 0.55};
  Colour sand_colour{0.82, 0.68, 0.42};
  Colour road_colour{0.45, 0.4, 0.35};
  Colour marking_colour{0.9, 0.85, 0.5};
  Colour cactus_colour{0.15, 0.25, 0.12};
  double zoom = 1;
  double dust = 0.5;
  bool crossfade = false;
  double shimmer = 1;

  Codec codec = Codec::kAuto;
  std::optional<double> crf;
  std::string encoder_preset;
  std::vector<std::string> encoder_options;
  std::optional<int> bit_depth;
  std::optional<Size> sheet;  ///< Columns and rows.

  bool operator==(const Params&) const = default;
};

}  // namespace hazegen
