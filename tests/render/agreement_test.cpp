// Every target against the scalar reference.
#include <doctest/doctest.h>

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

constexpr std::array<PixelFormat, 9> kFormats{{
    kYuv420,
    kRgb8,
    {.depth = 10, .chroma_shift_x = 1, .full_range = false},
    {.depth = 16, .chroma_shift_x = 1, .chroma_shift_y = 1},
    {.chroma_shift_y = 1, .kr = 0.299, .kb = 0.114},
    {.depth = 12, .alpha = true, .full_range = false},
    {.model = ColourModel::kRgb, .alpha = true},
    {.model = ColourModel::kRgb, .depth = 16},
    {.model = ColourModel::kGrey, .depth = 16, .alpha = true},
}};

/// Draws from the parameter table's whole ranges, the same on every standard library.
class RandomShots {
 public:
  explicit RandomShots(unsigned seed) : random_(seed) {}

  /// Each parameter keeps its usual value half of the time, or most shots would be noise.
  Shot draw(const std::string& scene) {
    Shot shot{.look = make_look({}, {{"scene", scene}})};
    for (const ParamSpec& param : param_table()) {
      const bool draws =
          param.group != "Clip" && param.group != "Encoding" && param.name != "scene";
      if (draws && param.type != ParamType::kPath && one_in(2))
        shot.look.set(param, value_for(param));
    }
    if (shot.look.params().turbulence.inner_scale > shot.look.params().turbulence.outer_scale)
      shot.look.set("outer-scale", "1");
    shot.canvas = {pick(kAwkwardSizes), pick(kFormats), one_in(4) ? 0.5 + 1.5 * unit() : 1};
    shot.time = one_in(4) ? 86400 + unit() : 10 * unit();
    if (one_in(4)) shot.loop_period = 0.5 + 10 * unit();
    for (SharedPicture* matte : {&shot.inputs.mask, &shot.inputs.depth}) {
      if (one_in(5)) *matte = random_picture(shot.canvas.size, kMatteFormat, random_());
    }
    if (one_in(5)) {
      shot.inputs.holdout = make_picture(shot.canvas.size, kMatteFormat,
                                         [&](int, int, int) { return one_in(700) ? 1 : 0; });
    }
    return shot;
  }

 private:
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
  std::string text = format_size(shot.canvas.size) + " at " + format_number(shot.time) + " s:";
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

TEST_CASE("each pixel format agrees, with blur and dispersion") {
  for (const PixelFormat& format : kFormats) {
    INFO("format ", &format - kFormats.data());
    check_targets_agree(shot_of(random_picture({101, 45}, format), {},
                                {{"strength", "0.01"}, {"blur", "0.01"}, {"dispersion", "0.2"}}));
  }
}

TEST_CASE("scenes agree over the whole range of every parameter") {
  for (const std::string scene : {"classic", "stripes", "desert"}) {
    for (unsigned seed = 0; seed < (scene == "classic" ? 60U : 25U); ++seed) {
      const Shot shot = RandomShots(seed).draw(scene);
      INFO("seed ", seed, ", ", describe(shot));
      check_targets_agree(shot);
    }
  }
}

TEST_CASE("pictures agree over the whole range of every parameter") {
  for (unsigned seed = 1000; seed < 1150; ++seed) {
    Shot shot = RandomShots(seed).draw("stripes");
    shot.inputs.picture = random_picture(shot.canvas.size, shot.canvas.format, seed);
    INFO("seed ", seed, ", ", describe(shot));
    check_targets_agree(shot);
  }
}

}  // namespace
}  // namespace hazegen::test
