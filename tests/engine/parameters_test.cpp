// Parameters may change on every call.
#include <malloc.h>

#include <cmath>

#include "hazegen/text.h"
#include "tests/engine/images.h"
#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

/// Values that a parameter does not have now. Paths and the like mean nothing to the engine.
std::vector<std::string> other_values(const ParamSpec& param, const Settings& settings) {
  const std::string now = settings.get(param.name);
  std::vector<std::string> values;
  if (param.type == ParamType::kChoice) values.assign(param.choices.begin(), param.choices.end());
  if (param.type == ParamType::kBoolean) values = {"true", "false"};
  if (param.type == ParamType::kColour) values = {"0.1,0.9,0.3"};
  if (param.type == ParamType::kInteger) values = {format_number(param.min + 4)};
  if (param.name == "plume") values = {"x=0.4 y=0.1 tint=0.5"};
  if (param.type == ParamType::kNumber) {
    const double number = now == kAutomatic ? 0 : std::stod(now);
    const double step = number == 0 ? std::min(0.2, param.max / 5) : std::abs(number) / 4;
    values = {format_number(number + step <= param.max ? number + step : number - step)};
  }
  std::erase(values, now);
  return values;
}

/// Changes each parameter in turn and changes it back, on one engine.
void check_nothing_goes_stale(const Settings& base, const FrameInputs& inputs, Size size) {
  const auto draw = [&](const Engine& engine, const Settings& settings) {
    Image frame(kYuv420, size);
    engine.draw(settings, 1, inputs, {.frame = frame.view()});
    return frame;
  };
  const Engine kept;
  const Image usual = draw(kept, base);
  int changed_frames = 0;
  for (const ParamSpec& param : param_table()) {
    if (param.group == "Encoding") continue;
    for (const std::string& value : other_values(param, base)) {
      INFO(std::string(param.name), " = ", value);
      const Settings settings = Settings(base).set(param.name, value);
      const Image frame = draw(kept, settings);
      CHECK(frame == draw(Engine(), settings));
      CHECK(draw(kept, base) == usual);
      if (frame != usual) ++changed_frames;
    }
  }
  CHECK(changed_frames > 10);
}

}  // namespace

TEST_CASE("after any parameter changes, an engine draws a scene as a new one does") {
  for (const std::string_view scene : find_param("scene").choices) {
    INFO(std::string(scene));
    check_nothing_goes_stale(Settings().set("scene", scene).set("strength", 0.02), {}, {40, 24});
  }
}

TEST_CASE("after any parameter changes, an engine draws an unchanging image as a new one does") {
  const auto image = std::make_shared<Image>(noise_image(kYuv420));
  const auto holdout = std::make_shared<Image>(noise_image(kGrey8));
  // One ray prepares no blurred copies of the image, and soft heat does.
  for (const std::string haze : {"sine", "turbulence"}) {
    CAPTURE(haze);
    const Settings base = Settings().set("haze", haze).set("strength", 0.05).for_image();
    FrameInputs inputs{.image = {image->view(), image}};
    check_nothing_goes_stale(base, inputs, kImageSize);
    inputs.holdout = {holdout->view(), holdout};
    check_nothing_goes_stale(base, inputs, kImageSize);
  }
}

TEST_CASE("samples are read anew unless they are promised not to change") {
  const Settings settings = Settings().set("strength", 0.02);
  const Engine engine;
  Image image(kRgb8);
  Image frame(kRgb8);
  for (unsigned seed = 1; seed <= 4; ++seed) {
    copy_image(noise_image(kRgb8, seed).view(), image.view());
    // The same memory under a new owner is a new image.
    const auto owner = seed > 2 ? std::make_shared<int>() : nullptr;
    engine.draw(settings, 1, {.image = {image.view(), owner}}, {.frame = frame.view()});
    CHECK(frame == hazed(settings, image));
  }
}

TEST_CASE("the size and the format may change from one call to the next") {
  const Engine kept;
  for (const Size size : {Size{40, 24}, Size{24, 40}}) {
    for (const PixelFormat& format : {kYuv420, kRgbFloat}) {
      Image frame(format, size);
      Image expected(format, size);
      kept.draw(Settings(), 1, {}, {.frame = frame.view()});
      Engine().draw(Settings(), 1, {}, {.frame = expected.view()});
      CHECK(frame == expected);
    }
  }
}

TEST_CASE("a host may change a moment, but not past a parameter's range") {
  Image image = noise_image(kRgb8);
  const auto draw = [&](const Moment& moment) {
    Image frame(kRgb8);
    Engine().draw(moment, {.image = image.view()}, {.frame = frame.view()});
    return frame;
  };
  const Moment usual = Settings().for_image().at(1);
  Moment moment = usual;
  moment.params.haze.strength = 0.02;
  CHECK(draw(moment) == hazed(Settings().set("strength", 0.02), image));

  for (const ParamSpec& param : param_table()) {
    if (!param.animatable()) continue;
    for (const double bad : {param.min - 1, param.max + 1, std::nan("")}) {
      moment = usual;
      param.number(moment.params) = bad;
      check_refused([&] { draw(moment); }, {param.name});
    }
  }
  moment = usual;
  moment.params.optics.blur_taps = 99;
  check_refused([&] { draw(moment); }, {"blur-taps"});
  moment = usual;
  moment.params.haze.diffusion = -1;
  check_refused([&] { draw(moment); }, {"diffusion"});
  moment = usual;
  moment.params.mask.shape = static_cast<Mask>(find_param("mask").choices.size());
  check_refused([&] { draw(moment); }, {"mask"});
  check_refused([&] { draw(Moment()); }, {"motion"});
}

TEST_CASE("setting a value again and again holds no more memory") {
  Settings settings;
  const auto bytes_after = [&](int calls) {
    for (int i = 0; i < calls; ++i) settings.set("strength", i * 1e-5).set("plume", "");
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
  };
  const size_t before = bytes_after(100);
  // Less than a byte for each call.
  CHECK(bytes_after(2000) < before + 4000);
}

}  // namespace hazegen::test
