// --crop, --frames and --channels, which make samples of one shape from unlike inputs.
#include <algorithm>
#include <set>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

TEST_CASE_FIXTURE(Studio, "a crop has the pixels that the whole frame has there") {
  make_card(0.1,
            "-pix_fmt yuv420p -c:v ffv1 420.mkv -frames 1 -s 63x47 odd.jpg -frames 1 -pix_fmt "
            "rgba64be deep.png -vf setsar=3/2 -c:v ffv1 wide.mkv");
  for (const std::string input : {"420.mkv", "odd.jpg", "deep.png", "wide.mkv"}) {
    CAPTURE(input);
    const ClipReport whole = run("--haze none --out whole.png --input " + input);
    for (const auto& [left, top] :
         {std::pair{0, 0}, {13, 11}, {whole.width - 21, whole.height - 15}}) {
      run(joined({"--haze none --out part.png --crop 21x15 --input ", input, " --crop-x ",
                  format_number(left / (whole.width - 21.0)), " --crop-y ",
                  format_number(1 - top / (whole.height - 15.0))}));
      CHECK(decode("part.png", "rgba") ==
            decode("whole.png", "rgba",
                   joined({"crop=21:15:", std::to_string(left), ":", std::to_string(top)})));
    }
  }
  CHECK_HAS(refusal<UsageError>("--input odd.jpg --crop 64x8 --out a.png"), "which is 63x47");
  CHECK_HAS(refusal<UsageError>("--crop 8x8 --out a.png"), "--input");
}

TEST_CASE_FIXTURE(Studio, "4:2:0 that is cut at an odd offset keeps its chroma in place") {
  // Chroma rises by 8 a sample, and so by 4 a pixel.
  ffmpeg(
      "-f lavfi -i nullsrc=s=48x32,format=yuv420p,geq=lum=16+4*X+Y:cb=16+8*X:cr=16+8*Y -frames 1 "
      "ramp.y4m");
  run("--input ramp.y4m --haze none --crop 16x8 --crop-x 0.28125 --crop-y 0.625 --out part.y4m");
  const auto samples = samples_of<std::uint8_t>(y4m_frames("part.y4m").at(0));
  CHECK(samples.at(0) == 16 + 4 * 9 + 9);
  // The input's chroma is centred, and stays so.
  CHECK(samples.at(16 * 8 + 8 + 3) == 16 + 8 * 3 + 4 * 9);
  CHECK(samples.at(16 * 8 + 8 * 4 + 8 + 3) == 16 + 8 * 1 + 4 * 9);
}

TEST_CASE_FIXTURE(Studio, "mattes of any size are cut with the input") {
  make_card(0.1, "-frames 1 photo.png -frames 1 -s 16x12 -pix_fmt gray small.png");
  const std::string look = "--input photo.png --mask-image small.png ";
  run(look + "--mask-out whole.png");
  run(look + "--mask-out part.png --crop 33x27 --crop-x 1 --crop-y 0");
  CHECK(decode("part.png", "gray") == decode("whole.png", "gray", "crop=33:27:31:21"));
  CHECK(run(look + "--out small_part.png --crop 32x24 --size 16x12").width == 16);
  CHECK(notices().empty());
}

TEST_CASE_FIXTURE(Studio, "lengths in pixels are those of the frame, with a crop or without") {
  make_card(0.1, "-frames 1 photo.png");
  for (const std::string crop : {"auto", "16x40"}) {
    run("--input photo.png --strength 2px --flow-range 1px --flow-out a.flo --motion-out a.png "
        "--fps 1000 --sine-frequency 9 --crop " +
        crop);
    CHECK(std::ranges::max(samples_of<float>(read("a.flo").substr(12))) ==
          doctest::Approx(2).epsilon(0.02));
    CHECK(notices().empty());
  }
  CHECK_HAS(refusal<UsageError>("--input photo.png --strength 40px --out b.png"), "strength");
}

TEST_CASE_FIXTURE(Studio, "--frames takes so many distinct frames, or fails") {
  make_card(1, "-vf \"select='not(between(n,3,5))'\" -fps_mode vfr -c:v ffv1 gap.mkv");
  run("--input gap.mkv --haze none --out all.y4m");
  const std::vector<std::string> all = y4m_frames("all.y4m");
  REQUIRE(std::set(all.begin(), all.end()).size() == 7);
  for (const std::string rate : {"auto", "10", "25"}) {
    CAPTURE(rate);
    const std::string flags = "--input gap.mkv --haze none --start 0.1 --out a.y4m --fps " + rate;
    run(flags + " --frames 4");
    CHECK(is_range_of(y4m_frames("a.y4m"), all, 1, 4));
    CHECK(run(flags + " --frames 6").frames == 6);
    CHECK_HAS(refusal(flags + " --frames 7"), "has only 6 frames from --start 0.1");
  }
  run("--input gap.mkv --fps 25 --frames 5 --out f/%d.png");
  CHECK(shell("ls f | xargs") == "0.png 1.png 2.png 3.png 4.png\n");
  CHECK(run("--input f/0.png --frames 9 --out b.y4m").frames == 9);
  CHECK(run("--duration auto --frames 3 --out b.y4m").frames == 3);
  CHECK_HAS(refusal("--input f/%d.png --frames 6 --out c.y4m"), "has only 5 frames");
  CHECK_HAS(refusal("--input f/%d.png --frames 6 --sheet 2x1 --out c.png"), "has only 5 frames");
  CHECK_HAS(refusal<UsageError>("--duration 1 --frames 3 --out c.y4m"), "both give the length");
}

TEST_CASE_FIXTURE(Studio, "--frames sets the length of a loop, and of the audio") {
  run("--loop true --duration 0.7 --out a.y4m");
  run("--loop true --duration auto --frames 7 --out b.y4m");
  CHECK(read("a.y4m") == read("b.y4m"));

  make_card(2,
            "-f lavfi -i sine=d=2:r=8000 -vf \"select='not(between(n,3,5))'\" -fps_mode vfr -c:v "
            "ffv1 -c:a pcm_s16le gap.mkv");
  run("--input gap.mkv --frames 5 --out c.mkv");
  CHECK(static_cast<double>(ffmpeg("-i c.mkv -f s16le -").size()) / 2 / 8000 ==
        doctest::Approx(0.8).epsilon(0.08));
}

TEST_CASE_FIXTURE(Studio, "--channels gives every input the same channels") {
  make_card(0.1,
            "-frames 1 -pix_fmt gray grey.png -frames 1 -pix_fmt rgb24 rgb.png -frames 1 -pix_fmt "
            "ya8 ya.png -frames 1 -pix_fmt rgba rgba.png -frames 1 photo.jpg -c:v ffv1 clip.mkv");
  for (const auto& [channels, format] :
       {std::pair{"rgb", "rgb24\n"}, {"rgba", "rgba\n"}, {"grey", "gray\n"}}) {
    std::string names;
    for (const std::string source :
         {"--input grey.png", "--input rgb.png", "--input ya.png", "--input rgba.png",
          "--input photo.jpg", "--input clip.mkv", "--scene classic"}) {
      run(source + " --out a.png --clean-out b.png --channels " + channels);
      names += read("a.png") + read("b.png");
    }
    write("all.png", names);
    CHECK(shell("ffprobe -v error -f png_pipe all.png -show_entries frame=pix_fmt -of "
                "default=nw=1:nk=1 | uniq") == format);
  }
  CHECK_HAS(refusal<UsageError>("--channels rgba --out a.mp4"), "holds no alpha");
}

TEST_CASE_FIXTURE(Studio, "grey has BT.709's weights whatever the input's matrix, in video too") {
  ffmpeg("-f lavfi -i color=red:s=16x16,format=rgb24 -frames 1 red.png -frames 1 -q 1 red.jpg");
  for (const std::string input : {"red.png", "red.jpg"}) {
    run("--channels grey --frames 1 --out a.png --clean-out b.exr --input " + input);
    CHECK(std::abs(samples_of<std::uint8_t>(decode("a.png", "gray")).at(0) - 54) <= 1);
    run("--channels grey --frames 1 --out a.mp4 --crf 0 --input " + input);
    CHECK(largest_difference(decode("a.mp4", "rgb24"), decode("a.png", "rgb24")) <= 1);
  }
}

TEST_CASE_FIXTURE(Studio, "--channels brings a picture with its own curve to sRGB") {
  shell(R"sh(/usr/bin/python3 - >linear.png <<'END'
import struct, sys, zlib
sys.stdout.buffer.write(b'\x89PNG\r\n\x1a\n')
for chunk in (b'IHDR' + struct.pack('>IIBBBBB', 1, 1, 8, 0, 0, 0, 0),
              b'gAMA' + struct.pack('>I', 100000), b'IDAT' + zlib.compress(b'\0\x80'), b'IEND'):
    sys.stdout.buffer.write(struct.pack('>I', len(chunk) - 4) + chunk + struct.pack('>I', zlib.crc32(chunk)))
END)sh");
  for (const std::string channels : {"rgb", "grey"}) {
    run("--input linear.png --out a.png --channels " + channels);
    CHECK(std::abs(samples_of<std::uint8_t>(ffmpeg("-i a.png -f rawvideo -")).at(0) - 188) <= 1);
    CHECK(!contains(read("a.png"), "gAMA"));
  }
}

TEST_CASE_FIXTURE(Studio, "an EXR can be cropped, and take other channels") {
  run("--out scene.exr");
  run("--input scene.exr --haze none --crop 9x7 --crop-x 0 --crop-y 1 --out part.exr");
  CHECK(ffmpeg("-i part.exr -f rawvideo -") ==
        ffmpeg("-i scene.exr -vf crop=9:7:0:0 -f rawvideo -"));
  run("--input scene.exr --channels grey --out grey.exr");
  CHECK(probe("grey.exr", "stream=pix_fmt").starts_with("gray"));
  run("--input grey.exr --channels rgba --out rgba.exr");
  CHECK(probe("rgba.exr", "stream=pix_fmt").starts_with("gbrap"));
}

}  // namespace
}  // namespace hazegen::test
