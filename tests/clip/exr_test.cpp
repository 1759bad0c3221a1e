#include <algorithm>
#include <cmath>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

constexpr size_t kExrPixels = 64 * 16;

/// Writes a 64x16 file whose red, green, blue and alpha are functions of the column.
template <class Pixel>
void write_exr(const Studio& studio, const std::string& name, const Pixel& pixel) {
  std::vector<float> samples;
  for (size_t i = 0; i < kExrPixels; ++i) {
    for (const int channel : {2, 1, 0, 3})
      samples.push_back(pixel(static_cast<float>(i % 64))[channel]);
  }
  studio.write("floats",
               {reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(float)});
  // Newer versions of ffmpeg would multiply the colours by alpha again.
  studio.shell("OPENCV_IO_ENABLE_OPENEXR=1 /usr/bin/python3 -c \"import cv2, numpy; cv2.imwrite('" +
               name + "', numpy.fromfile('floats', 'f').reshape(16, 64, 4))\"");
}

TEST_CASE_FIXTURE(Studio, "EXR is premultiplied, and light with no alpha stays") {
  write_exr(*this, "in.exr", [](float x) {
    return x < 32 ? std::array{0.25F, 0.25F, 0.25F, 0.5F} : std::array{0.5F, 0.25F, 0.05F, 0.F};
  });
  run("--input in.exr --strength 0 --duration 0.1 --crf 0 --out a.mp4");
  const std::string opaque = decode("a.mp4", "rgb24");
  CHECK(largest_difference(opaque.substr(0, 3), "\x89\x89\x89") <= 1);
  CHECK(largest_difference(opaque.substr(3 * 63, 3), "\xbc\x89\x3f") <= 2);

  run("--input in.exr --strength 0 --bit-depth 8 --out a.png");
  CHECK(decode("a.png", "rgba").substr(0, 4) == "\xbc\xbc\xbc\x80");
  const std::string over_black = decode("a.png", "rgb24", "format=gbrap,premultiply=inplace=1");
  CHECK(largest_difference(over_black.substr(3 * 63, 3), "\xbc\x89\x3f") <=
        3);  // sRGB is no pure power.
}

TEST_CASE_FIXTURE(Studio, "a still whose alpha is 0 throughout is opaque") {
  write_exr(*this, "in.exr", [](float) { return std::array{0.5F, 0.25F, 0.05F, 0.F}; });
  run("--input in.exr --strength 0 --bit-depth 8 --out a.png");
  CHECK(decode("a.png", "rgba").substr(0, 4) == "\xbc\x89\x3f\xff");
}

TEST_CASE_FIXTURE(Studio, "highlights roll off for a display, and alike all through a sequence") {
  write_exr(*this, "0.exr", [](float x) { return std::array{x / 16, x / 16, x / 16, 1.F}; });
  write_exr(*this, "1.exr", [](float) { return std::array{1.F, 1.F, 1.F, 1.F}; });
  const auto reds = [&](const std::string& file) {
    return samples_of<std::uint8_t>(decode(file, "gray", "extractplanes=r"));
  };
  run("--input 0.exr --strength 0 --bit-depth 8 --out ramp.png");
  const auto ramp = reds("ramp.png");
  CHECK(ramp.at(8) == 188);
  CHECK(ramp.at(16) < ramp.at(24));
  CHECK(ramp.at(24) < ramp.at(40));
  CHECK(ramp.at(63) == 255);
  run("--input 1.exr --strength 0 --bit-depth 8 --out white.png");
  CHECK(reds("white.png").at(0) == 255);

  run("--input %d.exr --strength 0 --bit-depth 8 --out out%d.png");
  CHECK(reds("out0.png").at(16) == reds("out1.png").at(16));
}

TEST_CASE_FIXTURE(Studio, "at strength 0, EXR to EXR keeps every value") {
  write_exr(*this, "in.exr", [](float x) {
    return std::array{std::exp2(x - 20), x == 5 ? INFINITY : -x / 7, x == 9 ? NAN : 1e-9F, x / 100};
  });
  const auto floats = [&](const std::string& file) {
    return ffmpeg("-i " + file + " -f rawvideo -");
  };
  run("--input in.exr --strength 0 --out same.exr");
  CHECK(floats("same.exr") == floats("in.exr"));
  run("--input in.exr --out hazed.exr");
  CHECK(floats("hazed.exr") != floats("in.exr"));
}

TEST_CASE_FIXTURE(Studio, "a scene or a picture becomes linear light in an EXR, and comes back") {
  run("--out scene.png");
  run("--out scene.exr");
  run("--input scene.png --strength 0 --bit-depth 16 --out halves.exr");
  for (const std::string name : {"scene.exr", "halves.exr"}) {
    run("--input " + name + " --strength 0 --bit-depth 8 --out back.png");
    CHECK(largest_difference(decode("back.png", "rgb24"), decode("scene.png", "rgb24")) <= 1);
  }
  CHECK_HAS(refusal("--input scene.exr --layer Glow --out a.png"), "no layer 'Glow'");
}

}  // namespace
}  // namespace hazegen::test
