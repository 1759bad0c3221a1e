// Every target against the scalar reference.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "hazegen/error.h"
#include "hazegen/text.h"
#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

constexpr std::array<Size, 7> kAwkwardSizes{
    {{1, 1}, {3, 8}, {17, 2}, {2, 67}, {65, 33}, {131, 75}, {257, 19}}};

/// The reference takes milliseconds for each of the atmosphere's nodes.
constexpr Size kFewNodes{17, 9};

constexpr std::array<PixelFormat, 14> kFormats{{
    kYuv420,
    kRgb8,
    {.depth = 10, .chroma_shift_x = 1, .full_range = false},
    {.depth = 16, .chroma_shift_x = 1, .chroma_shift_y = 1},
    {.chroma_shift_y = 1, .kr = 0.299, .kb = 0.114},
    {.depth = 12, .alpha = true, .full_range = false},
    kRgba8,
    {.model = ColourModel::kRgb, .depth = 16},
    {.model = ColourModel::kGrey, .depth = 16, .alpha = true},
    {.model = ColourModel::kRgb, .alpha = true, .premultiplied = true},
    {.depth = 10, .alpha = true, .premultiplied = true, .full_range = false},
    {.depth = kFloatDepth},
    {.model = ColourModel::kRgb, .depth = kFloatDepth, .alpha = true},
    {.model = ColourModel::kRgb, .depth = kFloatDepth, .alpha = true, .premultiplied = true},
}};

constexpr std::array kMatteFormats{kGrey8, kMatteFormat, kGreyFloat};

/// Noise, whose alpha is clear in a third of the columns and takes any value in the rest.
SharedPicture noise_with_holes(Size size, const PixelFormat& format, unsigned seed) {
  std::mt19937 random(seed);
  return make_picture(size, format, [&](int plane, int x, int /*y*/) {
    const double level = static_cast<double>(random()) / std::mt19937::max();
    return plane == format.colour_planes() && x % 15 >= 10 ? 0 : level;
  });
}

/// So gentle that an error of position is worth less than a level, even in 16 bits.
SharedPicture gentle_waves(Size size, const PixelFormat& format) {
  return make_picture(size, format, [](int plane, int x, int y) {
    return 0.6 + 0.01 * std::sin(0.2 * x + plane) * std::cos(0.15 * y);
  });
}

/// A solid disc, whose edge fades over `fade` pixels.
SharedPicture soft_disc(Size size, const PixelFormat& format, double fade) {
  return make_picture(size, format, [&](int /*plane*/, int x, int y) {
    const double distance = std::hypot(x - 0.4 * size.width, y - 0.5 * size.height);
    return std::clamp(1 - (distance - 0.12 * size.width) / fade, 0.0, 1.0);
  });
}

/// Draws from the parameter table's whole ranges, the same on every standard library.
class RandomShots {
 public:
  explicit RandomShots(unsigned seed) : random_(seed) {}

  /// Each parameter keeps its usual value half of the time, or most shots would be noise.
  Shot draw(std::string_view scene) {
    Shot shot{.look = make_look({}, {{"scene", std::string(scene)}})};
    shot.canvas = {pick(kAwkwardSizes), pick(kFormats), one_in(4) ? 0.5 + 1.5 * unit() : 1};
    shot.time = one_in(4) ? 86400 + unit() : 10 * unit();
    if (one_in(4)) shot.loop_period = 0.5 + 10 * unit();
    for (const ParamSpec& param : param_table()) {
      if (!is_drawn(param) || !one_in(param.group == "Anchor" ? 8 : 2)) continue;
      std::string text = value_for(param);
      if (param.animatable() && shot.loop_period == 0 && one_in(6)) {
        text.insert(0, "1:").append(",8:").append(value_for(param));
        if (one_in(2)) text += ",smooth";
      }
      shot.look.set(param, text);
    }
    if (shot.look.params().turbulence.inner_scale > shot.look.params().turbulence.outer_scale)
      shot.look.set("outer-scale", "1");
    if (one_in(8)) shot.look.set("plume", "x=" + format_number(unit()) + " y=0.1 tint=0.5");
    make_possible(shot);
    for (SharedPicture* matte : {&shot.inputs.mask, &shot.inputs.depth}) {
      if (!one_in(5)) continue;
      const PixelFormat format = pick(kMatteFormats);
      *matte = random_picture(shot.canvas.size, format, random_());
    }
    if (one_in(5)) {
      const PixelFormat format = pick(kMatteFormats);
      shot.inputs.holdout = soft_disc(shot.canvas.size, format, 0.1 + 10 * unit());
    }
    return shot;
  }

 private:
  static bool is_drawn(const ParamSpec& param) {
    return param.group != "Source" && param.group != "Clip" && param.group != "Encoding" &&
           param.type != ParamType::kPath && param.type != ParamType::kOptions &&
           param.name != "depth-near" && param.name != "depth-far";
  }

  /// Takes back what validate() would refuse.
  void make_possible(Shot& shot) {
    const Haze field = shot.look.params().haze.field;
    if (field == Haze::kPlume || field == Haze::kAtmosphere ||
        !shot.look.params().plume.list.empty()) {
      shot.look.set("tile", "false");
    }
    if (shot.look.params().haze.tile) shot.look.set("mirage", "0");
    if (field != Haze::kAtmosphere) return;
    // Little of the table's ranges is a valid camera.
    const double aperture = 0.1 + 0.3 * unit();
    const double nyquist = 500e-9 * 2 / (2 * aperture);
    for (const auto& [name, value] : {std::pair{"aperture", aperture},
                                      {"r0", aperture / (0.1 + 4.9 * unit())},
                                      {"wavelength", 500e-9},
                                      {"focal-length", 2},
                                      {"pixel-pitch", nyquist * (0.7 + 2 * unit())},
                                      {"path-length", 1 + 9000 * unit()}}) {
      shot.look.set(name, format_number(value));
    }
    shot.canvas.size = kFewNodes;
  }

  double unit() { return static_cast<double>(random_()) / std::mt19937::max(); }
  bool one_in(unsigned count) { return random_() % count == 0; }
  template <class Choices>
  typename Choices::value_type pick(const Choices& choices) {
    return choices[random_() % choices.size()];
  }

  std::string value_for(const ParamSpec& param) {
    // The ends of a range, values near its smallest magnitude, and anything between.
    const double share = one_in(5) ? std::round(unit()) : unit();
    double number = std::lerp(param.min, param.max, share);
    if (one_in(2)) number = std::lerp(std::max(param.min, 0.0), number, 0.05);
    switch (param.type) {
      case ParamType::kInteger: return format_number(std::round(number));
      case ParamType::kBoolean: return one_in(2) ? "true" : "false";
      case ParamType::kChoice: return std::string(pick(param.choices));
      case ParamType::kColour: return format_colour({unit(), unit(), unit()});
      default: return format_number(number);
    }
  }

  std::mt19937 random_;
};

std::string describe(const Shot& shot) {
  std::string text =
      format_size(shot.canvas.size) + " in format " +
      std::to_string(std::ranges::find(kFormats, shot.canvas.format) - kFormats.begin()) +
      (shot.inputs.holdout ? " with a holdout" : "") + " at " + format_number(shot.time) + " s:";
  const Look usual;
  for (const ParamSpec& param : param_table()) {
    const std::string value = shot.look.get(param);
    if (value != usual.get(param)) text += " --" + std::string(param.name) + " " + value;
  }
  return text;
}

TEST_CASE("the targets are distinct, and an unknown one is refused") {
  std::vector<std::string> targets = available_targets();
  REQUIRE(!targets.empty());
  CHECK(resolve_target("auto") == targets.front());
  CHECK(std::unique(targets.begin(), targets.end()) == targets.end());
  CHECK_THROWS_AS(resolve_target("mmx"), UsageError);
}

TEST_CASE("the classic presets agree at odd and tiny sizes, and after a day") {
  for (const std::string preset : {"classic", "classic-blue"}) {
    for (const Size size : kAwkwardSizes) {
      INFO(preset, " at ", format_size(size));
      check_targets_agree({make_look({preset}), {size, kYuv420}, 1.25});
      check_targets_agree({make_look({preset}), {size, kRgb8}, 86400});
    }
    check_targets_agree({make_look({preset}), {{533, 201}, kYuv420}, 86400.5});
  }
}

TEST_CASE("each preset agrees on a picture, in every pixel") {
  for (const std::string preset :
       {"sine", "voronoi", "dungeon", "circle", "underwater", "classic-blue"}) {
    for (const PixelFormat& format : {kYuv420, kRgb8}) {
      CAPTURE(preset);
      Shot shot = shot_of(random_picture({333, 61}, format), {preset});
      shot.time = format == kRgb8 ? 86400.25 : 0.7;
      check_targets_agree(shot, 1);
    }
  }
}

TEST_CASE("soft heat agrees in rows that the sampler takes in several stretches") {
  for (const std::string field : {"sine", "turbulence"}) {
    for (const std::string direction : {"90", "60"}) {
      for (const std::string edge : {"mirror", "wrap"}) {
        INFO(field, " towards ", direction, ", with --edge ", edge);
        const Values values{{"haze", field},          {"strength", "0.001"}, {"diffusion", "0.002"},
                            {"direction", direction}, {"edge", edge},        {"mask", "none"}};
        check_targets_agree(shot_of(gentle_waves({4203, 6}, kYuv420), {}, values));
      }
    }
  }
}

TEST_CASE("each pixel format agrees in its own levels, with blur and dispersion") {
  for (const PixelFormat& format : kFormats) {
    for (const std::string shape : {"horizontal", "round"}) {
      INFO("format ", &format - kFormats.data(), ", ", shape);
      const Values values{{"haze", "fbm"},
                          {"strength", "0.02"},
                          {"blur", "0.03"},
                          {"blur-shape", shape},
                          {"dispersion", "0.2"}};
      check_targets_agree(shot_of(noise_with_holes({71, 25}, format, 1), {}, values));
      check_targets_agree(shot_of(gentle_waves({71, 25}, format), {}, values));
    }
  }
}

TEST_CASE("each field agrees under each mask, as one ray and soft, between keyframes") {
  for (const std::string_view field : find_param("haze").choices) {
    const Size size = field == "atmosphere" ? kFewNodes : Size{67, 29};
    for (const std::string_view mask : find_param("mask").choices) {
      for (const std::string softness : {"0", "0.03"}) {
        Shot shot = shot_of(noise_with_holes(size, kRgba8, 2), {},
                            {{"haze", std::string(field)},
                             {"mask", std::string(mask)},
                             {"diffusion", softness},
                             {"shutter", softness},
                             {"strength", "0:0,2:0.03,smooth"},
                             {"direction", "0:90,2:20"},
                             {"speed", "0:2,3:0.5"},
                             {"anchor-x", "0:0,2:0.1"}});
        shot.time = 1.3;
        INFO(describe(shot));
        check_targets_agree(shot);
      }
    }
  }
}

TEST_CASE("the atmosphere agrees in each format and transfer, with noise and mattes") {
  const auto& transfers = find_param("transfer").choices;
  for (size_t i = 0; i < kFormats.size(); ++i) {
    Shot shot = shot_of(noise_with_holes(kFewNodes, kFormats[i], 3), {"seeing-medium"},
                        {{"transfer", std::string(transfers[i % transfers.size()])},
                         {"full-well", i % 2 == 0 ? "5000" : "0"},
                         {"read-noise", i % 3 == 0 ? "0.01" : "0"}});
    if (i % 4 == 1) shot.inputs.holdout = soft_disc(kFewNodes, kGrey8, 3);
    if (i % 4 == 2) shot.inputs.depth = random_picture(kFewNodes, kMatteFormat);
    INFO(describe(shot));
    check_targets_agree(shot);
  }
}

TEST_CASE("the atmosphere agrees over many nodes, and for each size of pupil and pixel") {
  const auto check = [](Size size, Values values) {
    Shot shot = shot_of(random_picture(size, kRgb8), {"seeing-medium"}, std::move(values));
    shot.time = 86400.25;
    INFO(describe(shot));
    check_targets_agree(shot);
  };
  check({263, 3}, {});
  check({5, 75}, {});
  check({7, 8}, {{"cn2", "4e-15"}});
  check({7, 8}, {{"cn2", "1.2e-14"}});
  check({8, 7}, {{"pixel-pitch", "5e-7"}});
  check({8, 7}, {{"pixel-pitch", "1e-5"}});
}

TEST_CASE("a list of plumes agrees, alone and over a field and a mirage") {
  for (const std::string field : {"none", "turbulence"}) {
    Shot shot = shot_of(random_picture({200, 45}, kYuv420), {},
                        {{"haze", field},
                         {"strength", "0.005"},
                         {"mirage", field == "none" ? "0" : "40"},
                         {"fov", "2"},
                         {"plume", "x=0.5 y=0.1 width=0.04 length=0.2 tint=0.4"},
                         {"plume", "x=0:0.9,2:0.7 y=0.6 direction=170 length=0.2 strength=0.01"}});
    shot.time = 1.5;
    INFO(describe(shot));
    check_targets_agree(shot);
  }
}

TEST_CASE("hard and soft holdouts agree in each format, from mattes of each depth") {
  constexpr Size kSize{61, 33};
  for (size_t i = 0; i < 2 * kFormats.size(); ++i) {
    Shot shot = shot_of(random_picture(kSize, kFormats[i / 2]), {},
                        {{"haze", "fbm"}, {"strength", "0.05"}});
    shot.inputs.holdout = soft_disc(kSize, kMatteFormats[i % 3], i % 2 == 0 ? 0.1 : 8);
    INFO(describe(shot));
    check_targets_agree(shot);
  }
}

TEST_CASE("scenes agree over the whole range of every parameter") {
  for (const std::string_view scene : find_param("scene").choices) {
    for (unsigned seed = 0; seed < 25; ++seed) {
      const Shot shot = RandomShots(seed).draw(scene);
      INFO("seed ", seed, ", ", describe(shot));
      check_targets_agree(shot);
    }
  }
}

TEST_CASE("pictures agree over the whole range of every parameter") {
  for (unsigned seed = 1000; seed < 1120; ++seed) {
    Shot shot = RandomShots(seed).draw("stripes");
    const auto [size, format, pixel_aspect] = shot.canvas;
    shot.inputs.picture =
        seed % 3 == 0 ? gentle_waves(size, format) : noise_with_holes(size, format, seed);
    INFO("seed ", seed, ", ", describe(shot));
    check_targets_agree(shot);
  }
}

}  // namespace
}  // namespace hazegen::test
