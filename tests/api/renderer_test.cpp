#include <hazegen/hazegen.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <future>
#include <random>

#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

using Bytes = std::vector<std::byte>;

constexpr ImageLayout kRgbLayout{.width = 67, .height = 35};
constexpr size_t kRgbRow = size_t{3} * kRgbLayout.width;
constexpr size_t kRgbBytes = kRgbRow * kRgbLayout.height;

Bytes noise_bytes(size_t count) {
  std::mt19937 random(3);
  Bytes bytes(count);
  for (std::byte& each : bytes) each = static_cast<std::byte>(random());
  return bytes;
}

Bytes rendered(const Renderer& renderer, double time) {
  Bytes frame(kRgbBytes);
  renderer.render(time, frame);
  return frame;
}

Bytes frame_from_program(const Scratch& folder, const std::string& flags) {
  const std::string raw = shell_output(folder, "hazegen -y --out frame.png " + flags +
                                                   "; ffmpeg -v error -i frame.png -f rawvideo -");
  const auto bytes = std::as_bytes(std::span(raw));
  return {bytes.begin(), bytes.end()};
}

}  // namespace

TEST_CASE("render draws the command line's frame") {
  const Scratch folder;
  const Renderer renderer(Settings().add_preset("classic-blue").set("loop", "true"), kRgbLayout);
  const Bytes expected =
      frame_from_program(folder, "--preset classic-blue --loop --size 67x35 --start 1.5");
  CHECK(rendered(renderer, 1.5) == expected);
}

TEST_CASE("apply gives what --input does, with its defaults and mattes, even in place") {
  const Scratch folder;
  Bytes image = noise_bytes(kRgbBytes);
  folder.write("in.ppm",
               "P6 67 35 255\n" + std::string(reinterpret_cast<char*>(image.data()), image.size()));
  const std::string mask = folder.write("mask.pgm", "P2 2 1 255\n0 255\n");
  const Bytes expected =
      frame_from_program(folder, "--input in.ppm --mask-image mask.pgm --strength 0.02 --start 2");
  CHECK(image != expected);
  Renderer(Settings().set("mask-image", mask).set("strength", 0.02), kRgbLayout)
      .apply(2, image, image);
  CHECK(image == expected);
}

TEST_CASE("the overlay is read from its file, as on the command line") {
  const Scratch folder;
  const std::string title = folder.write("title.ppm", "P3 2 1 255 255 0 255 0 255 255\n");
  const Bytes frame = rendered(Renderer(Settings().set("overlay", title), kRgbLayout), 1);
  CHECK(frame == frame_from_program(folder, "--overlay title.ppm --size 67x35 --start 1"));
  CHECK(frame != rendered(Renderer(Settings(), kRgbLayout), 1));
}

TEST_CASE("every layout passes through at strength 0, and padding is left alone") {
  for (const Channels channels :
       {Channels::kRgb, Channels::kRgba, Channels::kBgr, Channels::kBgra}) {
    for (const int depth : {8, 16}) {
      const bool has_alpha = channels == Channels::kRgba || channels == Channels::kBgra;
      const size_t row = size_t{5} * (has_alpha ? 4 : 3) * depth / 8;
      const size_t stride = row + 3;
      const Bytes image = noise_bytes(2 * stride + row);
      Bytes out(image.size());
      Renderer(Settings().set("strength", 0), {5, 3, channels, depth, stride}).apply(1, image, out);
      for (size_t i = 0; i < out.size(); ++i) {
        REQUIRE(out[i] == (i % stride < row ? image[i] : std::byte{0}));
      }
    }
  }
}

TEST_CASE("BGRA is RGB reversed, and opaque") {
  const Settings settings = Settings().add_preset("classic-blue");
  const Bytes rgb = rendered(Renderer(settings, kRgbLayout), 1);
  Bytes bgra(kRgbBytes / 3 * 4);
  Renderer(settings, {kRgbLayout.width, kRgbLayout.height, Channels::kBgra}).render(1, bgra);
  Bytes expected;
  for (size_t i = 0; i < rgb.size(); i += 3) {
    expected.insert(expected.end(), {rgb[i + 2], rgb[i + 1], rgb[i], std::byte{255}});
  }
  CHECK(bgra == expected);
}

TEST_CASE("apply is checked against an input's defaults, and not the desert's") {
  const Bytes image = noise_bytes(kRgbBytes);
  Bytes out = image;
  Renderer(Settings().set("inner-scale", 0.05), kRgbLayout).apply(1, image, out);
  CHECK(out != image);
}

TEST_CASE("a depth of 32 is floats, which may be brighter than white") {
  const Renderer renderer(Settings(), {kRgbLayout.width, kRgbLayout.height, Channels::kRgb, 32});
  std::vector<float> floats(kRgbBytes, 40);
  const auto memory = std::as_writable_bytes(std::span(floats));
  renderer.apply(1, memory, memory);
  for (const float sample : floats) REQUIRE(sample == doctest::Approx(40));

  // Bytes are rounded before the haze, whose filter may magnify that by 1.6, and again after it.
  renderer.render(1, memory);
  const Bytes bytes = rendered(Renderer(Settings(), kRgbLayout), 1);
  for (size_t i = 0; i < kRgbBytes; ++i) {
    REQUIRE(std::abs(255 * std::clamp(floats[i], 0.0f, 1.0f) - static_cast<float>(bytes[i])) < 1.3);
  }
}

TEST_CASE("threads may share a renderer") {
  const Renderer shared(Settings(), kRgbLayout);
  const Renderer alone(Settings(), kRgbLayout, {.threads = 1});
  std::array<std::future<Bytes>, 4> frames;
  for (int i = 0; i < 4; ++i)
    frames[i] = std::async(std::launch::async, rendered, std::cref(shared), i);
  for (int i = 0; i < 4; ++i) CHECK(frames[i].get() == rendered(alone, i));
}

TEST_CASE("a renderer refuses what it cannot draw") {
  const Settings settings;
  check_refused([&] { return Renderer(settings, {0, 10}); }, {"size"});
  check_refused([&] { return Renderer(settings, {16384, 16384}); }, {"size"});
  check_refused([&] { return Renderer(settings, {.width = 4, .height = 4, .depth = 12}); },
                {"depth"});
  check_refused([&] { return Renderer(settings, {.width = 4, .height = 4, .stride = 11}); },
                {"stride"});
  check_refused([&] { return Renderer(settings, kRgbLayout, {.target = "mmx"}); }, {"target"});
  check_refused([] { rendered(Renderer(Settings().set("input", "a.png"), kRgbLayout), 0); },
                {"input"});

  const Renderer renderer(settings, kRgbLayout, {.target = "reference"});
  CHECK(renderer.target() == "reference");
  Bytes whole(kRgbBytes);
  Bytes small(kRgbBytes - 1);
  check_refused([&] { renderer.render(0, small); }, {"buffer"});
  check_refused([&] { renderer.apply(0, small, whole); }, {"buffer"});
  for (const double time : {std::nan(""), HUGE_VAL, -1.0}) {
    check_refused([&] { renderer.render(time, whole); }, {"time"});
  }
}

}  // namespace hazegen::test
