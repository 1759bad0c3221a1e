#include <algorithm>
#include <array>
#include <cmath>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

constexpr const char* kOrange = "\xd8\x68\x28";

/// One pixel of what a clip shows, by way of a PNG.
std::string shown_pixel(Studio& studio, const std::string& file) {
  studio.run("--input " + file + " --strength 0 --out shown.png");
  return studio.decode("shown.png", "rgb24").substr(0, 3);
}

TEST_CASE_FIXTURE(Studio, "no range or matrix shifts the colours, and the tags are right") {
  struct Case {
    std::string size;
    std::string matrix;
    std::string range;
    bool tagged;
    std::string tags;
  };
  for (const Case& one : std::vector<Case>{{"64x48", "bt709", "tv", true, "tv,bt709"},
                                           {"64x48", "bt709", "pc", true, "pc,bt709"},
                                           {"1280x16", "smpte170m", "tv", true, "tv,smpte170m"},
                                           {"64x48", "smpte170m", "tv", false, "tv,smpte170m"},
                                           {"1280x16", "bt709", "tv", false, "tv,bt709"}}) {
    CAPTURE(one.size + one.tags);
    ffmpeg("-f lavfi -i color=0xd86828:size=" + one.size +
           ":duration=0.08,format=rgb24 -vf scale=out_color_matrix=" + one.matrix +
           ":out_range=" + one.range + ",format=yuv420p" +
           (one.tagged ? " -colorspace " + one.matrix + " -color_range " + one.range
                       : ",setparams=colorspace=unknown") +
           " -qp 0 in.mp4");
    CHECK(largest_difference(shown_pixel(*this, "in.mp4"), kOrange) <= 2);
    run("--input in.mp4 --crf 0 --out out.mp4");
    CHECK(probe("out.mp4", "stream=color_range,color_space") == one.tags);
    CHECK(largest_difference(decode("out.mp4", "rgb24").substr(0, 3), kOrange) <= 2);
  }
}

TEST_CASE_FIXTURE(Studio, "a picture becomes BT.709 video, and keeps its colour through Y4M") {
  ffmpeg(
      "-f lavfi -i color=0xd86828:size=64x48:duration=0.04,format=rgb24 a.png -q 1 a.jpg a.bmp "
      "a.tiff -pix_fmt rgb48be deep.png");
  for (const std::string input : {"a.png", "a.jpg", "a.bmp", "a.tiff", "deep.png"}) {
    CAPTURE(input);
    run("--input " + input + " --duration 0.1 --out a.y4m");
    CHECK(largest_difference(shown_pixel(*this, "a.y4m"), kOrange) <= 2);
  }
  for (const std::string input : {"a.jpg", "deep.png"}) {
    run("--input " + input + " --duration 0.1 --crf 0 --out a.mp4");
    CHECK(probe("a.mp4", "stream=pix_fmt,color_range,color_space,color_primaries") ==
          "yuv420p,tv,bt709,bt709");
    CHECK(largest_difference(decode("a.mp4", "rgb24").substr(0, 3), kOrange) <= 3);
  }
}

TEST_CASE_FIXTURE(Studio,
                  "HDR keeps its depth and tags where it can, and is tone-mapped elsewhere") {
  // Black, an 18% grey card, reference white and the peak, as 10-bit levels (ITU-R BT.2408).
  for (const auto& curve :
       {std::pair<std::string, std::string>{"smpte2084", "if(lt(X,32),397,if(lt(X,48),573,723))"},
        {"arib-std-b67", "if(lt(X,32),397,if(lt(X,48),721,940))"}}) {
    const std::string& transfer = curve.first;
    CAPTURE(transfer);
    // Older versions of ffmpeg take the tags from the options, and newer ones from the frames.
    ffmpeg(joined(
        {"-f lavfi -i \"nullsrc=size=64x16:duration=0.08,format=yuv420p10,geq=lum='if(lt(X,16),64,",
         curve.second,
         ")':cb=512:cr=512,setparams=colorspace=bt2020nc:color_primaries=bt2020:color_trc=",
         transfer, "\" -colorspace bt2020nc -color_primaries bt2020 -color_trc ", transfer,
         " -qp 0 hdr.mp4"}));
    const std::string tags = "stream=pix_fmt,color_space,color_transfer,color_primaries";
    run("--input hdr.mp4 --strength 0 --crf 0 --out kept.mp4");
    CHECK(probe("kept.mp4", "stream=codec_name") == "hevc");
    CHECK(probe("kept.mp4", tags) == "yuv420p10le,bt2020nc," + transfer + ",bt2020");

    run("--input hdr.mp4 --strength 0 --bit-depth 8 --crf 0 --out mapped.mp4");
    CHECK(probe("mapped.mp4", tags) == "yuv420p,bt709,bt709,bt709");
    const auto grey = samples_of<std::uint8_t>(decode("mapped.mp4", "gray"));
    CHECK(grey.at(8) == 0);
    CHECK(std::abs(grey.at(24) - 255 * std::pow(26.0 / 203, 1 / 2.4)) < 3);
    CHECK(std::abs(grey.at(40) - 226) < 3);
    CHECK(grey.at(56) > 245);
  }
}

TEST_CASE_FIXTURE(
    Studio, "alpha is warped with the colour, with no dark fringe, and is kept where it can be") {
  // Opaque orange beside transparent black.
  ffmpeg(
      "-f lavfi -i "
      "\"nullsrc=size=64x48:duration=0.04,format=gbrap,geq=r='216*lt(X,32)':g='104*lt(X,32)':"
      "b='40*lt(X,32)':a='255*lt(X,32)'\" -pix_fmt rgba a.png");
  for (const std::string flags : {"--strength 0.05", "--strength 0 --size 100x75"}) {
    CAPTURE(flags);
    run("--input a.png --out b.png " + flags);
    const std::string pixels = decode("b.png", "rgba");
    int soft = 0;
    int worst = 0;
    for (size_t i = 0; i < pixels.size(); i += 4) {
      const int alpha = static_cast<unsigned char>(pixels[i + 3]);
      soft += alpha > 16 && alpha < 240 ? 1 : 0;
      if (alpha > 16) worst = std::max(worst, largest_difference(pixels.substr(i, 3), kOrange));
    }
    CHECK(soft > 10);
    CHECK(worst <= 2);
  }
  const std::string original = decode("a.png", "gray", "alphaextract");
  for (const std::string out : {"a.mov --codec prores", "a.mkv --codec ffv1", "a.webm", "a.gif"}) {
    CAPTURE(out);
    run("--input a.png --strength 0 --duration 0.1 --out " + out);
    run("--input " + out.substr(0, out.find(' ')) + " --strength 0 --bit-depth 8 --out back.png");
    CHECK(largest_difference(decode("back.png", "gray", "alphaextract"), original) <= 2);
  }
  CHECK(probe("a.mov", "stream=profile") == "4444");
}

TEST_CASE_FIXTURE(Studio, "alpha is flattened over black where the output has none") {
  ffmpeg("-f lavfi -i color=0xd8682880:size=16x16:duration=0.04,format=rgba a.png");
  run("--input a.png --duration 0.1 --out a.y4m");
  CHECK(largest_difference(shown_pixel(*this, "a.y4m"), "\x6c\x34\x14") <= 1);
}

TEST_CASE_FIXTURE(Studio, "an EXR picture is linear light, and an EXR matte is its values") {
  const std::vector<float> samples(3 * 16 * 16, 0.2F);
  write("grey", {reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(float)});
  ffmpeg("-f rawvideo -s 16x16 -pix_fmt gbrpf32le -i grey float.exr -format half half.exr");
  for (const std::string name : {"float.exr", "half.exr"}) {
    run(joined({"--input ", name, " --mask-image ", name,
                " --bit-depth 8 --out a.png --mask-out mask.png"}));
    CHECK(samples_of<std::uint8_t>(decode("a.png", "rgb24")).at(0) == 124);
    CHECK(decode("mask.png", "gray").at(0) == 51);
  }
}

TEST_CASE_FIXTURE(Studio, "a profile is kept in a PNG, and applied for any other output") {
  ffmpeg("-f lavfi -i color=0xd86828:size=32x32:duration=0.04,format=rgb24 srgb.png");
  shell(
      "vips icc_transform srgb.png p3.png p3 --input-profile srgb && "
      "vips icc_transform srgb.png deep.tif p3 --input-profile srgb --depth 16 && "
      "vips copy p3.png p3.jpg[Q=100] && "
      "vips icc_transform srgb.png cmyk.tif cmyk --input-profile srgb --black-point-compensation");
  REQUIRE(largest_difference(decode("p3.png", "rgb24", "crop=1:1"), kOrange) > 10);
  for (const std::string input : {"p3.png", "p3.jpg", "deep.tif"}) {
    CAPTURE(input);
    for (const std::string out : {"a.gif", "a.mp4"}) {
      run(joined({"--input ", input, " --duration 0.1 --out ", out}));
      CHECK(largest_difference(shown_pixel(*this, out), kOrange) <= 3);
    }
  }
  run("--input p3.png --strength 0 --out kept.png");
  CHECK(decode("kept.png", "rgb24") == decode("p3.png", "rgb24"));
  CHECK_HAS(read("kept.png"), "iCCP");
  // Versions of Little CMS estimate the black of the inks differently.
  CHECK(largest_difference(shown_pixel(*this, "cmyk.tif"), kOrange) <= 10);
}

TEST_CASE_FIXTURE(Studio, "wide primaries and YCgCo are converted where the output has no tags") {
  // The same orange in each, worked out from the primaries and the curves of the standards.
  const std::pair<std::string, std::string> cases[] = {
      {"0xca6e39 -c:v ffv1 -vf setparams=color_primaries=smpte432:color_trc=iec61966-2-1",
       "p3.mkv"},
      {"0xb8743a -vf setparams=color_primaries=bt2020:color_trc=iec61966-2-1", "bt2020.png"},
      {"0xb8743a -vf setparams=color_primaries=bt2020:color_trc=iec61966-2-1 -pix_fmt yuv444p "
       "-colorspace "
       "bt470bg -crf 0 -cpu-used 8",
       "bt2020.avif"}};
  for (const auto& one : cases) {
    const std::string& name = one.second;
    CAPTURE(name);
    ffmpeg("-f lavfi -i color=" + one.first.substr(0, 8) +
           ":size=32x32:duration=0.04,format=rgb24" + one.first.substr(8) + " " + name);
    run("--input " + name + " --duration 0.04 --out a.gif");
    CHECK(largest_difference(decode("a.gif", "rgb24").substr(0, 3), kOrange) <= 3);
  }
  ffmpeg(
      "-f lavfi -i nullsrc=size=32x32:duration=0.08,format=yuv444p,geq=116:116:216 "
      "-c:v ffv1 plain.mkv");
  ffmpeg("-i plain.mkv -c copy -colorspace ycgco -color_range pc ycgco.mkv");
  CHECK(largest_difference(shown_pixel(*this, "ycgco.mkv"), kOrange) <= 1);
  run("--input ycgco.mkv --crf 0 --out a.mp4");
  CHECK(probe("a.mp4", "stream=color_space") == "bt709");
  CHECK(largest_difference(decode("a.mp4", "rgb24").substr(0, 3), kOrange) <= 2);
}

TEST_CASE_FIXTURE(Studio, "a PNG's linear gamma is kept in a PNG, and applied for video") {
  ffmpeg(
      "-f lavfi -i color=0x333333:size=16x16:duration=0.04,format=rgb24 -vf "
      "setparams=color_trc=linear in.png");
  run("--input in.png --strength 0 --out kept.png");
  CHECK(decode("kept.png", "rgb24") == decode("in.png", "rgb24"));
  run("--input kept.png --duration 0.1 --out a.y4m");
  CHECK(largest_difference(shown_pixel(*this, "a.y4m"), "\x7c\x7c\x7c") <= 1);
}

TEST_CASE_FIXTURE(Studio, "a frame of another shape is fitted between bars, not stretched") {
  ffmpeg("-f lavfi -i color=white:size=64x32:duration=0.04 0.png -s 16x32 1.png");
  run("--input %d.png --strength 0 --out out%d.png");
  CHECK(decode("out1.png", "rgb24") == decode("1.png", "rgb24", "pad=64:32:24:0"));
}

TEST_CASE_FIXTURE(Studio, "any of FFmpeg's pixel formats is read") {
  const std::array formats{"nv12",        "yuyv422",  "yuv411p", "yuv440p",  "yuva420p",
                           "yuv420p10be", "rgb565le", "bgr0",    "gbrp12le", "gray12le"};
  std::string outputs;
  for (const std::string format : formats) {
    outputs += joined({" -c:v rawvideo -pix_fmt ", format, " ", format, ".nut"});
  }
  ffmpeg("-f lavfi -i color=0x909090:size=64x48:duration=0.04,format=rgb24" + outputs);
  for (const std::string format : formats) {
    CAPTURE(format);
    run("--input " + format +
        ".nut --strength 0 --bit-depth 8 --out /dev/null --clean-out out.y4m");
    const int luma = static_cast<unsigned char>(y4m_frames("out.y4m").at(0).at(100));
    CHECK(std::abs(luma - (contains(read("out.y4m"), "=FULL") ? 144 : 140)) <= 2);
  }
}

TEST_CASE_FIXTURE(Studio, "ProRes names its matrix by a number that it has") {
  const std::pair<std::string, std::string> cases[] = {
      {"bt470bg", "smpte170m"}, {"smpte240m", "bt709"}, {"bt2020nc", "bt2020nc"}};
  for (const auto& one : cases) {
    const std::string& matrix = one.first;
    CAPTURE(matrix);
    ffmpeg("-y -f lavfi -i color=0x4080c0:size=32x32:duration=0.08 -c:v ffv1 -colorspace " +
           matrix + " in.mkv");
    run("--input in.mkv --codec prores --out out.mov");
    CHECK(probe("out.mov", "frame=color_space").starts_with(one.second));
    CHECK(largest_difference(decode("out.mov", "rgb24"), decode("in.mkv", "rgb24")) <= 2);
  }
}

TEST_CASE_FIXTURE(Studio, "WebM keeps the alpha of a deep input rather than its depth") {
  ffmpeg(
      "-f lavfi -i color=red@0.5:size=32x32:duration=0.08,format=rgba -c:v prores_ks "
      "-pix_fmt yuva444p10le in.mov");
  run("--input in.mov --out out.webm");
  const auto alpha = samples_of<std::uint8_t>(
      ffmpeg("-c:v libvpx-vp9 -i out.webm -vf format=rgba,alphaextract -f rawvideo -"));
  CHECK(std::abs(alpha.at(0) - 128) <= 2);
}

}  // namespace
}  // namespace hazegen::test
