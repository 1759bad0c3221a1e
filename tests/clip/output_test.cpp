#include <algorithm>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

TEST_CASE_FIXTURE(Studio, "an MP4 has the frames, length, tags and colours that were asked for") {
  const std::string clip = "--size 320x180 --fps 29.97 --duration 1 ";
  CHECK(run(clip + "--out new/folder/clip.mp4").frames == 30);
  CHECK(probe("new/folder/clip.mp4",
              "stream=codec_name,width,height,pix_fmt,color_range,color_space,color_transfer,"
              "color_primaries,chroma_location,avg_frame_rate,duration,nb_frames") ==
        "h264,320,180,yuv420p,tv,bt709,bt709,bt709,left,30000/1001,1.001000,30");
  const std::string bytes = read("new/folder/clip.mp4");
  CHECK(bytes.find("moov") < bytes.find("mdat"));

  run(clip + "--out frames/%02d.png");
  CHECK(psnr(decode("new/folder/clip.mp4", "rgb24"), decode("frames/%02d.png", "rgb24")) > 36);
  // Averaged over patches, only a shift of colour is left, which the wrong matrix would give.
  const std::string patches = "format=rgb24,scale=8:6:flags=area+accurate_rnd+full_chroma_inp";
  const std::string exact = decode("frames/%02d.png", "rgb24", patches);
  CHECK(largest_difference(decode("new/folder/clip.mp4", "rgb24", "scale,format=gbrp," + patches),
                           exact) <= 2);
  CHECK(largest_difference(decode("new/folder/clip.mp4", "rgb24",
                                  "scale=in_color_matrix=bt601,format=gbrp," + patches),
                           exact) > 4);
}

TEST_CASE_FIXTURE(Studio, "each codec goes into each container that holds it") {
  run("--out exact.y4m");
  const std::string exact = decode("exact.y4m", "yuv420p");
  struct Case {
    std::string file;
    std::string flags;
    std::string stream;
    double least_psnr;
  };
  for (const Case& one : std::vector<Case>{{"a.mov", "", "h264,yuv420p", 38},
                                           {"a.mkv", "--bit-depth 10 ", "h264,yuv420p10le", 34},
                                           {"b.mp4", "--codec hevc ", "hevc,yuv420p", 32},
                                           {"a.webm", "", "vp9,yuv420p", 34},
                                           {"c.mov", "--codec prores ", "prores,yuv422p10le", 38},
                                           {"c.mkv", "--codec ffv1 ", "ffv1,yuv420p", 100}}) {
    CAPTURE(one.file);
    run(one.flags + "--out " + one.file);
    CHECK(probe(one.file, "stream=codec_name,pix_fmt:format=duration") ==
          one.stream + "\n1.000000");
    CHECK(psnr(decode(one.file, "yuv420p"), exact) > one.least_psnr);
  }
  CHECK_HAS(read("b.mp4"), "hvc1");
}

TEST_CASE_FIXTURE(Studio, "what cannot be encoded is refused by name before any work") {
  const std::pair<const char*, const char*> cases[] = {
      {"--out a.jpg", "--out takes a name that ends in .mp4"},
      {"--out a", "--out takes"},
      {"--out a.flo", "--out takes"},
      {"--out a.mp4 --flow-out f.gif", "--flow-out takes a name that ends in .flo"},
      {"--out a.mp4 --stmap-out f.png", "--stmap-out takes a name that ends in .exr"},
      {"--out %d_%d.png", "more than one frame number"},
      {"--out a.mp4 --codec prores", "--codec prores cannot go in 'a.mp4'; it goes in .mov, .mkv"},
      {"--out a.webm --codec h264", "--codec h264 cannot go in"},
      {"--out a.png --codec hevc", "--codec hevc cannot go in"},
      {"--out a.mp4 --bit-depth 12", "--bit-depth takes 8 or 10 for h264 in MP4"},
      {"--out - --bit-depth 10", "--bit-depth takes 8 for standard output"},
      {"--out a.mp4 --crf 52", "--crf takes a number from 0 to 51"},
      {"--out a.mkv --codec ffv1 --crf 20", "--crf is for"},
      {"--out a.mp4 --encoder-preset quick", "--encoder-preset takes one of ultrafast"},
      {"--out a.mp4 --encoder-option nonsense=1", "nonsense"},
      {"--out a.mp4 --encoder-option bf=many", "bf=many"},
      {"--out a.mp4 --encoder-option me=guess", "guess"},
      {"--out a.mp4 --encoder-option profile=nonsense", "profile takes one of baseline, main"},
      {"--out a.mp4 --encoder-option profile=high --bit-depth 10", "one of high10, high422"},
      {"--out a.mp4 --encoder-option profile=high --crf 0", "high444 for lossless h264"},
      {"--out a.mp4 --encoder-option tune=film,nonsense", "tune takes one of film"},
      {"--out a.mp4 --encoder-option video_size=4000x4000", "video_size"},
      {"--out a.mp4 --encoder-option x264-params=nonsense=1", "nonsense"},
      {"--out a.mp4 --codec hevc --encoder-option nonsense=1", "nonsense"},
      {"--out a.webm --encoder-option nonsense=1", "has no option 'nonsense'"},
      {"--out a.mp4 --sheet 2x2", "--sheet makes one PNG"},
      {"--out a.png --sheet 400x2", "past the limit"},
      {"--out a.mp4 --start 0.01 --duration 0.01", "no frame"}};
  for (const auto& [flags, message] : cases) {
    CHECK_THROWS_AS(check_clip(job(flags)), UsageError);
    CHECK_HAS(refusal<UsageError>(flags), message);
  }
}

TEST_CASE_FIXTURE(Studio, "the user's encoder choices replace the tuned ones") {
  // x264 writes its settings into the stream.
  run("--out a.mp4 --crf 31");
  CHECK_HAS(read("a.mp4"), "crf=31.0");
  CHECK_HAS(read("a.mp4"), " deblock=1:");
  run("--out a.mp4 --encoder-preset slower");
  CHECK_HAS(read("a.mp4"), " subme=9 ");
  CHECK_HAS(read("a.mp4"), " bframes=3 ");
  run("--out a.mp4 --encoder-option bf=1 --encoder-option deblock=2:2 --encoder-option qp=30");
  for (const char* setting : {" bframes=1 ", " deblock=1:2:2 ", " qp=30 "}) {
    CHECK(contains(read("a.mp4"), setting));
  }
}

TEST_CASE_FIXTURE(Studio, "the reported encoder arguments make ffmpeg encode the same frames") {
  run("--out exact.y4m");
  ffmpeg("-i exact.y4m " + run("--out ours.mp4").encoder + " theirs.mp4");
  CHECK(decode("ours.mp4", "yuv420p") == decode("theirs.mp4", "yuv420p"));
}

TEST_CASE_FIXTURE(Studio, "an odd size is kept, or gains a repeated column and row and says so") {
  run("--size 33x17 --out odd.y4m");
  CHECK(notices().empty());
  CHECK(y4m_frames("odd.y4m").front().size() == 33 * 17 + 2 * 17 * 9);
  run("--size 33x17 --out odd.png");
  CHECK(probe("odd.png", "stream=width,height") == "33,17");

  run("--size 33x17 --crf 0 --out even.mp4");
  CHECK_HAS(notices(), "34x18");
  const std::string odd = y4m_frames("odd.y4m").front();
  const std::string even = decode("even.mp4", "yuv420p");
  std::string expected;
  for (int y = 0; y < 18; ++y) {
    for (int x = 0; x < 34; ++x) expected += odd[std::min(y, 16) * 33 + std::min(x, 32)];
  }
  CHECK(even.starts_with(expected + odd.substr(33 * 17)));
}

TEST_CASE_FIXTURE(Studio, "every format but HEVC takes a frame of one pixel") {
  for (const std::string out : {"a.mp4", "a.webm", "a.gif", "a.png", "a.y4m",
                                "a.mov --codec prores", "a.mkv --codec ffv1"}) {
    CAPTURE(out);
    CHECK(run("--size 1x1 --duration 0.2 --out " + out).frames > 0);
  }
  CHECK_HAS(refusal("--size 1x1 --codec hevc --out a.mp4"), "too small");
}

TEST_CASE_FIXTURE(Studio, "a 16-bit PNG holds the same picture more finely") {
  run("--out 8.png");
  run("--out 16.png --bit-depth 16");
  const auto coarse = samples_of<std::uint8_t>(decode("8.png", "rgb24"));
  const auto fine = samples_of<std::uint16_t>(decode("16.png", "rgb48le"));
  CHECK(
      std::ranges::equal(coarse, fine, [](int a, int b) { return std::abs(a * 257 - b) <= 257; }));
  CHECK(std::ranges::any_of(fine, [](int sample) { return sample % 257 != 0; }));
}

TEST_CASE_FIXTURE(Studio, "a PNG's compression level changes its size and not its picture") {
  run("--out usual.png");
  run("--out stored.png --encoder-option compression_level=0");
  CHECK(decode("usual.png", "rgb24") == decode("stored.png", "rgb24"));
  CHECK(read("stored.png").size() > decode("stored.png", "rgb24").size());
  CHECK(read("usual.png").size() < read("stored.png").size());
}

TEST_CASE_FIXTURE(Studio, "a GIF has its own palette, every frame and the whole length") {
  run("--fps 30 --out a.gif");
  run("--fps 30 --out %d.png");
  CHECK(psnr(decode("a.gif", "rgb24"), decode("%d.png", "rgb24")) > 36);
  CHECK(probe("a.gif", "stream=duration,nb_frames") == "1.000000,30");
  run("--fps 100 --out quick.gif");
  CHECK(probe("quick.gif", "stream=duration,nb_frames") == "1.000000,50");
  CHECK_HAS(notices(), "50 frames a second");
}

TEST_CASE_FIXTURE(Studio, "a GIF's palette follows a cut, and a cut back") {
  ffmpeg(
      "-f lavfi -i \"nullsrc=size=32x32:rate=10:duration=0.6,format=gbrp,geq="
      "r='if(eq(mod(N,3),1),0,8*X)':g='if(eq(mod(N,3),1),8*X,0)':b=0\" -start_number 0 %d.png");
  run("--input %d.png --fps 10 --strength 0 --out a.gif");
  CHECK(largest_difference(decode("a.gif", "rgb24"), decode("%d.png", "rgb24")) <= 8);
}

TEST_CASE_FIXTURE(Studio, "a GIF's pixels turn clear, and opaque again") {
  ffmpeg(
      "-f lavfi -i \"nullsrc=size=16x16:rate=10:duration=0.6,format=gbrap,geq=r=255:g=0:b=0:"
      "a='if(between(N,2,3)*lt(X,8),0,255)'\" -c:v png in.mov");
  run("--input in.mov --strength 0 --out a.gif");
  CHECK(decode("a.gif", "gray", "alphaextract") == decode("in.mov", "gray", "alphaextract"));
}

TEST_CASE_FIXTURE(Studio, "with no codec named, deep SDR gives 8 bits, and ProRes stays in a MOV") {
  make_card(0.3, "-c:v prores_ks in.mov");
  const std::pair<std::string, std::string> cases[] = {
      {"a.mp4", "h264,High,yuv420p"},
      {"a.webm", "vp9,Profile 0,yuv420p"},
      {"a.mov", "prores,HQ,yuv422p10le"},
      {"a.mov --codec h264", "h264,High,yuv420p"},
      {"a.mov --crf 20", "h264,High,yuv420p"},
      {"a.mov --codec prores4444", "prores,4444,yuv444p12le"}};
  for (const auto& [out, stream] : cases) {
    run("--input in.mov --out " + out);
    CHECK(probe(out.substr(0, out.find(' ')), "stream=codec_name,profile,pix_fmt") == stream);
  }
}

TEST_CASE_FIXTURE(Studio, "a sheet tiles frames from all through the clip, in reading order") {
  CHECK(run("--duration 1.2 --sheet 3x2 --out sheet.png").frames == 6);
  run("--duration 1.2 --fps 5 --out %d.png");
  CHECK(decode("sheet.png", "rgb24") == decode("%d.png", "rgb24", "tile=3x2"));

  make_card(1.2, "-pix_fmt bgr0 -c:v ffv1 card.mkv");
  run("--input card.mkv --strength 0 --sheet 2x2 --out sheet.png");
  CHECK(decode("sheet.png", "rgb24") == decode("card.mkv", "rgb24", "framestep=3,tile=2x2"));
}

}  // namespace
}  // namespace hazegen::test
