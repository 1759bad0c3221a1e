#include <hazegen/playback.h>

#include <future>

#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

constexpr Size kPlayedSize{64, 36};

std::string played(Playback& playback, const Settings& settings, std::int64_t frame,
                   Size size = kPlayedSize) {
  std::string pixels(4 * size.area(), 0);
  playback.draw(settings, frame, {size, std::as_writable_bytes(std::span(pixels))});
  return pixels;
}

/// One frame of what the program renders, as RGBA.
std::string frame_of_clip(const Scratch& folder, const std::string& flags, int number) {
  return shell_output(folder, "hazegen -y --out %d.png " + flags + "; ffmpeg -v error -i " +
                                  std::to_string(number) + ".png -pix_fmt rgba -f rawvideo -");
}

}  // namespace

TEST_CASE("playback gives a clip's own frames of pictures with alpha, in grey, and cropped") {
  const Scratch folder;
  shell_output(
      folder,
      "ffmpeg -v error -f lavfi -i testsrc2=s=64x36:alpha=128,format=rgba -frames 1 in.png");
  Settings settings;
  settings.set("input", folder / "in.png").set("duration", "0.2").set("strength", "2px");
  const std::string flags = "--input in.png --duration 0.2 --strength 2px";
  Playback playback;
  CHECK(played(playback, settings, 3) == frame_of_clip(folder, flags, 3));
  CHECK(played(playback, Settings(settings).set("channels", "grey"), 3) ==
        frame_of_clip(folder, flags + " --channels grey", 3));
  CHECK(played(playback, Settings(settings).set("crop", "20x30").set("crop-x", 0.1), 3, {20, 30}) ==
        frame_of_clip(folder, flags + " --crop 20x30 --crop-x 0.1", 3));
}

TEST_CASE("a smaller frame shows the look of the clip's size") {
  const Scratch folder;
  shell_output(folder, "ffmpeg -v error -f lavfi -i testsrc2=s=256x144 -frames 1 in.png");
  Settings in_widths;
  in_widths.set("input", folder / "in.png").set("strength", 4.0 / 256);
  Playback playback;
  CHECK(played(playback, Settings(in_widths).set("strength", "4px"), 1) ==
        played(playback, in_widths, 1));

  Settings camera(in_widths);
  camera.set("haze", "atmosphere");
  Settings coarse_camera(camera);
  coarse_camera.set("size", "64x36").set("pixel-pitch", 4 * camera.params().atmosphere.pixel_pitch);
  CHECK(played(playback, camera, 1) == played(playback, coarse_camera, 1));
}

TEST_CASE("playback measures a video that does not say how long it is, and seeks in it") {
  const Scratch folder;
  shell_output(folder, "ffmpeg -v error -f lavfi -i testsrc2=s=64x36:r=25:d=4 -g 10 raw.h264");
  const Settings settings = Settings().set("input", folder / "raw.h264").set("start", 0.2);
  Playback playback;
  const ClipExtent extent = playback.extent(settings);
  CHECK(extent.frames == 95);
  CHECK(extent.time_of(0) == 0.2);
  CHECK(extent.loop_period == 0);

  auto last = std::async(std::launch::async, [&] { return played(playback, settings, 94); });
  const std::string early = played(playback, settings, 7);
  CHECK(early == frame_of_clip(folder, "--input raw.h264", 12));
  CHECK(last.get() == frame_of_clip(folder, "--input raw.h264", 99));
}

TEST_CASE("the outputs decide the clip's extent") {
  const Settings settings = Settings().set("size", "64x36").set("duration", 2).set("loop", "true");
  CHECK(Playback().extent(settings).frames == 60);
  CHECK(Playback().extent(settings).loop_period == 2);
  CHECK(Playback({.out = "one.png"}).extent(settings).frames == 1);
  CHECK(Playback({.out = "sheet.png"}).extent(Settings(settings).set("sheet", "2x2")).frames == 60);
}

TEST_CASE("playback refuses what it cannot draw, and goes on") {
  const Settings settings = Settings().set("size", "64x36").set("duration", 1);
  Playback playback;
  check_refused([&] { played(playback, settings, 30); }, {"frames 0 to 29"});
  check_refused([&] { playback.extent(Settings().set("holdout", "-")); }, {"pipe"});
  std::vector<std::byte> small(100);
  check_refused([&] { playback.draw(settings, 0, {kPlayedSize, small}); }, {"too small"});
  Playback fresh;
  CHECK(played(playback, settings, 29) == played(fresh, settings, 29));
}

}  // namespace hazegen::test
