// A length in pixels is the same length as its fraction, whatever decides the frame's size.
#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

constexpr std::string_view kInPixels =
    " --haze plume --plume 'x=16px y=0:4px,1:8px' --strength 2px --wind 8px/s --start 500ms ";
constexpr std::string_view kInFractionsOf64x32 =
    " --haze plume --plume 'x=0.25 y=0:0.125,1:0.25' --strength 0.03125 --wind 0.125 --start 0.5 ";

/// The bytes of the one frame that the flags render.
std::string frame_of(const Scratch& folder, const std::string& flags, std::string_view look) {
  shell_output(folder, "hazegen -y --out frame.png " + flags + std::string(look));
  return folder.read("frame.png");
}

}  // namespace

TEST_CASE("pixels are those of the frame, whichever flag or file gives its size") {
  const Scratch folder;
  shell_output(folder,
               "for size in 64x32 160x80; do hazegen --scene stripes --size $size "
               "--out $size.png; done");
  for (const std::string source :
       {"--scene stripes --size 64x32", "--input 64x32.png", "--input 160x80.png --size 64x32",
        "--input 160x80.png --crop 64x32", "--input 160x80.png --crop 128x64 --size 64x32"}) {
    CAPTURE(source);
    const std::string frame = frame_of(folder, source, kInPixels);
    CHECK(frame == frame_of(folder, source, kInFractionsOf64x32));
    CHECK(frame != frame_of(folder, source, " --haze none"));
  }

  const std::string flow = "--input 64x32.png --flow-out flow.png --flow-range ";
  frame_of(folder, flow + "4px", kInPixels);
  const std::string in_pixels = folder.read("flow.png");
  frame_of(folder, flow + "0.0625", kInFractionsOf64x32);
  CHECK(in_pixels == folder.read("flow.png"));
}

TEST_CASE("a saved preset keeps pixels, and a typed one reads as the flags do") {
  const Scratch folder;
  const std::string stripes = "--scene stripes --size 64x32";
  const std::string expected = frame_of(folder, stripes, kInFractionsOf64x32);
  shell_output(folder, "hazegen --scene stripes --size 4k --save-preset saved.toml" +
                           std::string(kInPixels));
  CHECK(contains(folder.read("saved.toml"), "\nstrength = \"2px\"\n"));
  CHECK(frame_of(folder, stripes, " --preset saved.toml") == expected);

  folder.write("typed.toml",
               "haze = 'plume'\nstrength = '2 px'\nwind = [['1s', '8px']]\nstart = 00:00:00.5\n"
               "boil-time = [[1, 30]]\n[[plume]]\nx = '16px'\ny = [[0, '4px'], ['0:01', '8px']]\n");
  CHECK(frame_of(folder, stripes, " --preset typed.toml") == expected);

  folder.write("bare.toml", "duration = 10s  # ten\n");
  check_refused(run_shell(folder, "hazegen --preset bare.toml --out a.png"),
                {"line 1", "'10s' in quotes"});
}

TEST_CASE("pixels are held to the range of the frame that they are drawn in") {
  const Scratch folder;
  check_refused(run_shell(folder, "hazegen --size 64x32 --strength 17px --out a.png"),
                {"--strength takes 0 to 16px in a frame of 64x32, not '17px'"});
  shell_output(folder, "hazegen --scene stripes --size 4000x2 --out wide.png");
  // In a default frame, this would be over --outer-scale.
  shell_output(folder, "hazegen --input wide.png --inner-scale 300px --out a.png");
  check_refused(run_shell(folder, "hazegen -q --input wide.png --inner-scale 500px --out b.png"),
                {"--inner-scale", "--outer-scale"});
  CHECK(!folder.has("b.png"));
}

TEST_CASE("a sweep varies typed values") {
  const Scratch folder;
  const auto names = [&](const std::string& name, const std::string& values) {
    return shell_output(folder, "hazegen sweep --dry-run --vary " + name + '=' + values +
                                    " --out '{" + name + "}.mp4' | sed 's/.* //' | xargs");
  };
  CHECK(names("strength", "0:3px:3") == "0.mp4 1.5px.mp4 3px.mp4\n");
  CHECK(names("duration", "500ms,1m30s") == "0.5.mp4 90.mp4\n");
  CHECK(names("duration", "1s:1m:2") == "1.mp4 60.mp4\n");
  CHECK(names("size", "720p,4k") == "1280x720.mp4 3840x2160.mp4\n");
  for (const std::string values : {"1:30", "0:30,1:30"}) {
    check_refused(run_shell(folder, "hazegen sweep --out '{index}.mp4' --vary start=" + values),
                  {"1m30s"});
  }
}

}  // namespace hazegen::test
