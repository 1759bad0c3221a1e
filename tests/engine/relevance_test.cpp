// why_inactive, held to the frames that the engine draws.
#include <hazegen/engine_params.h>
#include <hazegen/relevance.h>
#include <hazegen/text.h>

#include <algorithm>
#include <cmath>

#include "tests/engine/images.h"
#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

/// Two values far apart, or every choice.
std::vector<std::string> trial_values(const ParamSpec& param, const Settings& settings) {
  switch (param.type) {
    case ParamType::kChoice: return {param.choices.begin(), param.choices.end()};
    case ParamType::kBoolean: return {"true", "false"};
    case ParamType::kColour: return {"0,1,0", "1,0,1"};
    case ParamType::kInteger: return {format_number(param.min + 6)};
    case ParamType::kOptions: return {"x=0.3 y=0.1 width=0.3 strength=0.03"};
    default: break;
  }
  const double now = parse_number(settings.get(param.name)).value_or(0);
  const double step = now == 0 ? std::min(0.4, param.max / 2) : std::abs(now) * 0.7;
  const double other = now == 0 ? std::min(37.0, param.max) : now - step;
  if (param.name == "strength") return {"0"};
  return {format_number(std::clamp(now + step, param.min, param.max)),
          format_number(std::clamp(other, param.min, param.max))};
}

/// Draws looks, with a picture in memory for each file that they name.
class LookDrawer {
 public:
  Image draw(const Settings& settings) {
    const auto view = [&](std::string_view name, Image& image) {
      return settings.get(name).empty() ? ConstImageView() : ConstImageView(image.view());
    };
    Image frame(kRgbFloat, kSize);
    engine_.draw(settings.at(1.3),
                 {.image = view("input", picture_),
                  .depth = view("depth", depth_),
                  .overlay = view("overlay", overlay_)},
                 {.frame = frame.view()});
    return frame;
  }

 private:
  static constexpr Size kSize{96, 54};
  Engine engine_;
  Image picture_ = noise_image(kRgbFloat, 1, kSize);
  Image depth_ = noise_image(kGrey8, 2, kSize);
  Image overlay_ = noise_image(kRgba8, 3, kSize);
};

Settings settings_of(std::string_view look) {
  Settings settings;
  settings.set("strength", 0.02).set("direction", 70);
  for (const std::string_view pair : split(look, ';')) {
    const size_t equals = pair.find('=');
    settings.set(pair.substr(0, equals), pair.substr(equals + 1));
  }
  return settings;
}

/// Changes each parameter in turn. A frame must change if, and only if, the parameter acts.
void check_relevance(std::string_view look) {
  const Settings settings = settings_of(look);
  LookDrawer drawer;
  const Image usual = drawer.draw(settings);
  for (const ParamSpec& param : param_table()) {
    if (!engine_reads(param) || param.group == "Clip") continue;
    const bool changes = std::ranges::any_of(trial_values(param, settings), [&](const auto& value) {
      try {
        return drawer.draw(Settings(settings).set(param.name, value)) != usual;
      } catch (const UsageError&) {
        return false;  // The value contradicts the rest of the look.
      }
    });
    const std::string reason = why_inactive(param, settings);
    INFO(std::string(look), ": ", std::string(param.name), " (", reason, ")");
    // Whether a sample falls between pixels, or outside the picture, depends on every other value.
    const bool may_be_idle = param.name == "filter" || param.name == "edge";
    if (changes || !may_be_idle) CHECK(changes == reason.empty());
  }
}

}  // namespace

TEST_CASE("a parameter acts on an image if, and only if, it is said to") {
  for (const std::string_view haze : find_param("haze").choices) {
    check_relevance("input=-; haze=" + std::string(haze));
  }
  for (const std::string_view mask : find_param("mask").choices) {
    check_relevance("input=-; haze=voronoi; blur=0.02; mask=" + std::string(mask));
  }
  for (const std::string_view look : {
           "input=-; haze=none; mirage=60; fov=3",
           "input=-; haze=none; blur=0.02; mask=circle; mask-size=2",
           "input=-; haze=fbm; wave=0; fbm-cross=0; depth=-",
           "input=-; haze=sine; blur=0:0,2:0.03; blur-shape=round; overlay=-",
           "input=-; haze=plume; plume-tint=0.5",
           "input=-; haze=sine; plume=x=0.3 tint=0.4 wind=0.1; plume=x=0.6 y=0.1 wind=0",
           "input=-; haze=plume; plume=strength=0.03 direction=80 scale=2 stretch=2",
       }) {
    check_relevance(look);
  }
}

TEST_CASE("a parameter acts on a scene if, and only if, it is said to") {
  for (const std::string_view look : {
           "scene=desert",
           "scene=desert; haze=none; mirage=0; cloud-opacity=0; road=none; plants=0; overlay=-",
           "scene=desert; haze=none; mirage=0; drive=20",
           "scene=classic",
           "scene=classic; haze=sine",
           "scene=stripes",
       }) {
    check_relevance(look);
  }
}

TEST_CASE("the reason names what to change") {
  const auto reason = [](std::string_view name, std::string_view look) {
    return why_inactive(find_param(name), settings_of(look));
  };
  CHECK(reason("rise", "haze=voronoi") == "--haze is voronoi");
  CHECK(reason("mask-x", "input=a.png") == "there is no --mask");
  CHECK(reason("mask-x", "mask=lower") == "--mask is lower");
  CHECK(reason("sun-x", "input=a.png") == "--input takes the place of the scene");
  CHECK(reason("crop", "scene=desert") == "there is no --input");
  CHECK(reason("crop-x", "input=a.png") == "there is no --crop");
  CHECK(reason("crop-x", "input=a.png; crop=8x8").empty());
  CHECK(reason("depth-far", "input=a.png") == "there is no --depth");
}

}  // namespace hazegen::test
