// What a container says of its video: which track, which part of it, which way up, and its alpha.
#include <cstdint>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

using namespace std::string_literals;

std::string words(std::initializer_list<std::int64_t> values) {
  std::string bytes;
  for (const std::int64_t value : values) {
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
  }
  return bytes;
}

/// Puts other bytes in place of a "tkhd" box's matrix, or of anything else after a marker.
std::string replaced(std::string bytes, const std::string& marker, size_t offset,
                     const std::string& with) {
  return bytes.replace(bytes.find(marker) + offset, with.size(), with);
}

/// An H.264 MOV whose "moov" box comes last, with a "clap" box of these fractions.
std::string with_clean_aperture(std::string mov, std::initializer_list<std::int64_t> fractions) {
  const std::string clap = words({40}) + "clap" + words(fractions);
  const size_t movie = mov.rfind("moov");
  mov.insert(mov.find("avcC", movie) - 4, clap);
  for (const char* box : {"moov", "trak", "mdia", "minf", "stbl", "stsd", "avc1"}) {
    const size_t at = mov.find(box, movie) - 4;
    std::int64_t size = 0;
    for (const char byte : mov.substr(at, 4)) size = size << 8 | static_cast<unsigned char>(byte);
    mov.replace(at, 4, words({size + std::ssize(clap)}));
  }
  return mov;
}

/// An EBML element with a short body.
std::string ebml(const std::string& id, const std::string& body) {
  return id + static_cast<char>(0x80 + body.size()) + body;
}

/// Makes the track's name, which must begin "NAME" and be long enough, give way to more elements
/// in its Video element.
std::string with_video_elements(std::string mkv, const std::string& elements) {
  const size_t name = mkv.find("NAME");
  mkv[name - 1] = static_cast<char>(mkv[name - 1] - std::ssize(elements));
  mkv.erase(name, elements.size());
  const size_t pixel_width = mkv.find("\xb0\x81\x40\xba\x81\x30");
  mkv[pixel_width - 1] = static_cast<char>(mkv[pixel_width - 1] + std::ssize(elements));
  return mkv.insert(pixel_width, elements);
}

TEST_CASE_FIXTURE(Studio, "the main video track is taken, not the largest") {
  const std::string tracks =
      "-f lavfi -i testsrc2=size=128x96:rate=1:duration=2 -f lavfi -i "
      "testsrc2=size=96x72:rate=10:duration=2";
  const std::string both = " -disposition:v:0 default -disposition:v:1 default ";
  make_card(2,
            tracks + " -map 0 -map 1" + both + "motion.mp4 -map 1 -map 0" + both +
                "stills_first.mkv -map 0 -map 2" + both +
                "equal.mov -map 2 -map 0 -disposition:v:0 0 -disposition:v:1 default marked.mkv");
  for (const std::string& name : files()) {
    CAPTURE(name);
    const ClipReport report = run("--input " + name + " --out out.y4m");
    CHECK(report.frames == 20);
    CHECK(report.width == 64);
  }
}

TEST_CASE_FIXTURE(Studio, "only the clean aperture is shown") {
  make_card(0.2, "-qp 0 stored.mov");
  const std::string stored = read("stored.mov");
  const std::string turned = replaced(stored, "tkhd", 44, words({0, 1 << 16, 0, -(1 << 16), 0}));
  const std::string no_width = replaced(stored, "avc1", 28, words({48}));
  const std::pair<std::string, std::string> cases[] = {
      {with_clean_aperture(stored, {48, 1, 40, 1, 0, 1, 0, 1}), "crop=48:40:8:4"},
      {with_clean_aperture(stored, {96, 2, 40, 1, -12, 2, 2, 1}), "crop=48:40:2:6"},
      {with_clean_aperture(turned, {48, 1, 40, 1, 4, 1, 0, 1}), "crop=48:40:12:4,transpose=clock"},
      {with_clean_aperture(stored, {0, 0, 0, 0, 0, 0, 0, 0}), "null"},
      {with_clean_aperture(no_width, {1, 1, 40, 1, 0, 1, 0, 1}), "null"},
      {with_clean_aperture(stored, {640, 1, 480, 1, 0, 1, 0, 1}), "null"}};
  for (const auto& one : cases) {
    CAPTURE(one.second);
    write("a.mov", one.first);
    run("--input a.mov --strength 0 --out a.y4m");
    CHECK(decode("a.y4m", "yuv420p") == decode("stored.mov", "yuv420p", one.second));
  }
}

TEST_CASE_FIXTURE(Studio, "Matroska's crop and roll are applied") {
  make_card(0.2,
            "-qp 0 -write_crc32 0 -metadata:s:v title=NAME" + std::string(60, '.') + " stored.mkv");
  const std::string crop = ebml("T\xcc", "\x08") + ebml("T\xdd", "\x10") + ebml("T\xaa", "\x04");
  const std::string quarter_turn = ebml("vu", words({0x42b40000}));  // 90, as a float.
  const std::string mirror = ebml("vs", words({0x43340000}));        // 180.
  const std::pair<std::string, std::string> cases[] = {
      {crop, "crop=40:44:8:0"},
      {ebml("vp", quarter_turn), "transpose=cclock"},
      {ebml("vp", mirror + quarter_turn), "hflip,transpose=cclock"}};
  for (const auto& one : cases) {
    CAPTURE(one.second);
    write("a.mkv", with_video_elements(read("stored.mkv"), one.first));
    run("--input a.mkv --strength 0 --out a.y4m");
    CHECK(decode("a.y4m", "yuv420p") == decode("stored.mkv", "yuv420p", one.second));
    CHECK_HAS(read("a.y4m").substr(0, 40), " A1:1");
  }
}

TEST_CASE_FIXTURE(Studio, "an orientation that is signalled once holds for every frame") {
  make_card(4, "-qp 0 -g 5 stored.mp4");
  ffmpeg("-i stored.mp4 -c copy plain.h264");
  // A display orientation message for a quarter turn anticlockwise, before the first slice.
  std::string bytes = read("plain.h264");
  write("once.h264", bytes.insert(bytes.find("\0\0\1\x65"s), "\0\0\1\x06\x2f\x03\x08\0\x09\x80"s));
  ffmpeg("-r 10 -i once.h264 -c copy once.ts");
  const std::string upright = decode("stored.mp4", "yuv420p", "transpose=cclock");
  for (const std::string name : {"once.h264", "once.ts"}) {
    CAPTURE(name);
    run("--input " + name + " --strength 0 --out a.y4m");
    CHECK(decode("a.y4m", "yuv420p") == upright);
  }
}

TEST_CASE_FIXTURE(Studio, "video that only its container calls interlaced is deinterlaced") {
  make_card(0.8, "-vf interlace=lowpass=0,setfield=prog fields.y4m");
  const std::pair<std::string, std::string> cases[] = {
      {"utvideo", "tt"}, {"utvideo", "bb"}, {"libx264 -qp 0", "tb"}};
  for (const auto& one : cases) {
    CAPTURE(one.second);
    // Newer versions of ffmpeg take the order from the frames, unless they only copy them.
    ffmpeg("-i fields.y4m -c:v " + one.first + " plain.mkv");
    ffmpeg("-i plain.mkv -c copy -field_order " + one.second + " a.mkv");
    const std::string parity = one.second == "bb" ? "bff" : "tff";
    run("--input a.mkv --strength 0 --out a.y4m");
    CHECK(decode("a.y4m", "yuv420p") ==
          decode("fields.y4m", "yuv420p", "bwdif=mode=send_frame:parity=" + parity));
  }
}

TEST_CASE_FIXTURE(Studio, "the fourth byte of an AVI is alpha only if it is ever above zero") {
  const std::string raw = "\" -c:v rawvideo -pix_fmt bgra ";
  make_card(0.3, "-vf \"format=rgba,colorchannelmixer=aa=0" + raw + "unused.avi");
  run("--input unused.avi --strength 0 --codec ffv1 --out a.mkv");
  CHECK(decode("a.mkv", "rgba") == decode("unused.avi", "rgba", "format=rgb24"));

  make_card(30, "-vf \"scale=16:12,format=rgba,fade=in:start_time=20:duration=1:alpha=1" + raw +
                    "title.avi");
  run("--input title.avi --strength 0 --out a.png");
  CHECK(decode("a.png", "gray", "alphaextract") == std::string(16 * 12, '\0'));
}

TEST_CASE_FIXTURE(Studio, "an animated AVIF keeps its alpha") {
  make_card(0.3,
            "-f lavfi -i \"color=s=64x48:r=10:d=0.3,format=gray,geq=lum='4*Y+20*N'\" -map 0 -map 1 "
            "-c:v libaom-av1 -cpu-used 8 -crf 2 a.avif");
  CHECK(run("--input a.avif --strength 0 --out %d.png").frames == 3);
  const std::string alpha = decode("%d.png", "gray", "alphaextract");
  for (const size_t frame : {0, 2}) {
    for (const size_t row : {0, 40}) {
      const int value = static_cast<unsigned char>(alpha.at((frame * 48 + row) * 64 + 30));
      CHECK(std::abs(value - static_cast<int>(4 * row + 20 * frame)) <= 2);
    }
  }
}

}  // namespace
}  // namespace hazegen::test
