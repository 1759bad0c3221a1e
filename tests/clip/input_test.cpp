#include <algorithm>
#include <array>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

using namespace std::string_literals;

/// A JPEG with an EXIF segment that holds nothing but this orientation.
std::string with_exif_orientation(const std::string& jpeg, char orientation) {
  return jpeg.substr(0, 2) + "\xff\xe1\0\x22"s +
         "Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation +
         "\0\0\0\0\0\0"s + jpeg.substr(2);
}

TEST_CASE_FIXTURE(Studio, "at strength 0, Y4M passes through bit for bit") {
  const std::array formats{"yuv420p", "yuvj420p", "yuv422p",   "yuv444p",   "yuva444p",
                           "gray",    "gray16",   "yuv420p10", "yuv422p12", "yuv444p16"};
  std::string outputs;
  for (const std::string format : formats) {
    // ffmpeg 5.1 writes the chroma of deep frames wrongly at an odd width.
    const char* const size = contains(format, "p1") ? " -s 38x23" : " -s 37x23";
    outputs += joined({size, " -strict -1 -pix_fmt ", format, " ", format, ".y4m"});
  }
  make_card(0.3, outputs);
  for (const std::string format : formats) {
    CAPTURE(format);
    run("--input " + format + ".y4m --strength 0 --out out.y4m");
    CHECK(y4m_frames("out.y4m").size() == 3);
    CHECK(y4m_frames("out.y4m") == y4m_frames(format + ".y4m"));
  }
}

TEST_CASE_FIXTURE(Studio, "at strength 0, a PNG of any kind passes through bit for bit") {
  const std::pair<std::string, std::string> formats[] = {
      {"rgb24", "rgb24"}, {"rgba", "rgba"}, {"rgb48be", "rgb48be"},   {"rgba64be", "rgba64be"},
      {"gray", "gray"},   {"ya8", "ya8"},   {"gray16be", "gray16be"}, {"ya16be", "ya16be"},
      {"monob", "gray"},  {"pal8", "rgba"}};
  std::string noise;
  for (unsigned state = 1; noise.size() < 37 * 23 * 8; state = state * 1664525 + 1013904223) {
    noise += static_cast<char>(state >> 24);
  }
  write("noise", noise);
  std::string inputs;
  std::string outputs;
  for (int i = 0; const auto& [format, shown] : formats) {
    inputs += " -f rawvideo -s 37x23 -pix_fmt " + format + " -i noise";
    outputs += " -map " + std::to_string(i++) + " -frames 1 " + format + ".png";
  }
  shell("ffmpeg -v error" + inputs + outputs);
  for (const auto& kind : formats) {
    const std::string& format = kind.first;
    CAPTURE(format);
    run("--input " + format + ".png --strength 0 --out out.png");
    const std::string out = decode("out.png", kind.second);
    CHECK(out == (format == kind.second ? noise.substr(0, out.size())
                                        : decode(format + ".png", kind.second)));
  }
}

TEST_CASE_FIXTURE(Studio, "the transparent level of a grey PNG is transparent at any depth") {
  shell(R"(/usr/bin/python3 - <<'END'
import struct, zlib
def chunk(body): return struct.pack('>I', len(body) - 4) + body + struct.pack('>I', zlib.crc32(body))
for depth, row in {1: b'\x40', 2: b'\x30', 4: b'\x0f', 8: b'\0\xff'}.items():
    chunks = [b'IHDR' + struct.pack('>IIB4x', 2, 1, depth), b'tRNS' + struct.pack('>H', 2**depth - 1),
              b'IDAT' + zlib.compress(b'\0' + row), b'IEND']
    open(f'{depth}.png', 'wb').write(b'\x89PNG\r\n\x1a\n' + b''.join(map(chunk, chunks)))
END)");
  for (const std::string& name : files()) {
    CAPTURE(name);
    run("--input " + name + " --strength 0 --out out.png");
    CHECK(decode("out.png", "rgba") == "\0\0\0\xff\xff\xff\xff\0"s);
  }
}

TEST_CASE_FIXTURE(Studio, "a photo is upright in each of its eight orientations") {
  const std::array<std::string, 8> stored{"null",
                                          "hflip",
                                          "hflip,vflip",
                                          "vflip",
                                          "transpose=cclock_flip",
                                          "transpose=cclock",
                                          "transpose=clock_flip",
                                          "transpose=clock"};
  std::string outputs = "upright.png";
  for (size_t i = 0; i < stored.size(); ++i) {
    outputs += " -q 1 -vf " + stored[i] + ",format=yuvj422p " + std::to_string(i) + ".jpg";
  }
  make_card(0.1, outputs);
  for (size_t i = 0; i < stored.size(); ++i) {
    write("photo.jpg",
          with_exif_orientation(read(std::to_string(i) + ".jpg"), static_cast<char>(i + 1)));
    CHECK(run("--input photo.jpg --strength 0 --out out" + std::to_string(i) + ".png").width == 64);
  }
  const std::string upright = decode("upright.png", "gray");
  const std::string all = decode("out%d.png", "gray");
  for (size_t i = 0; i < stored.size(); ++i) {
    CAPTURE(i);
    CHECK(psnr(all.substr(i * upright.size(), upright.size()), upright) > 28);
  }
}

TEST_CASE_FIXTURE(Studio, "phone video is upright, with the haze rising up the displayed picture") {
  make_card(0.3, "-qp 0 stored.mp4");
  std::string bytes = read("stored.mp4");
  const std::string quarter_turn = "\0\0\0\0\0\1\0\0\0\0\0\0\xff\xff\0\0\0\0\0\0"s;
  write("phone.mp4", bytes.replace(bytes.find("tkhd") + 44, quarter_turn.size(), quarter_turn));
  ffmpeg("-i phone.mp4 upright.y4m");
  CHECK(run("--input phone.mp4 --out a.y4m").width == 48);
  run("--input upright.y4m --out b.y4m");
  CHECK(y4m_frames("a.y4m") == y4m_frames("b.y4m"));
}

TEST_CASE_FIXTURE(Studio, "non-square pixels keep the displayed shape") {
  make_card(0.2, "-vf setsar=3/2 wide.mp4");
  run("--input wide.mp4 --out a.mp4");
  CHECK(probe("a.mp4", "stream=width,height,display_aspect_ratio") == "64,48,2:1");
  run("--input wide.mp4 --size 32x24 --out a.y4m");
  CHECK_HAS(read("a.y4m").substr(0, 40), "W32 H24 F10:1 Ip A3:2");
  run("--input wide.mp4 --size 48x24 --out a.y4m");
  CHECK_HAS(read("a.y4m").substr(0, 40), "W48 H24 F10:1 Ip A1:1");
  CHECK(notices().empty());
  CHECK(run("--input wide.mp4 --out a.png").width == 96);
}

TEST_CASE_FIXTURE(Studio, "another shape of size crops the input instead of distorting it") {
  make_card(0.1, "card.png");
  run("--input card.png --strength 0 --size 48x48 --out square.png");
  CHECK_HAS(notices(), "sides are cropped");
  CHECK(decode("square.png", "rgb24") == decode("card.png", "rgb24", "crop=48:48"));
  run("--input card.png --strength 0 --size 32x24 --out half.png");
  CHECK(psnr(decode("half.png", "gray"), decode("card.png", "gray", "scale=32:24")) > 35);
}

TEST_CASE_FIXTURE(Studio, "the fields of interlaced video are not warped into each other") {
  ffmpeg(
      "-f lavfi -i "
      "\"nullsrc=size=64x48:rate=20:duration=0.6,geq=lum='if(lt(X,8+4*N),200,50)':cb=128:cr=128\" "
      "-vf interlace=lowpass=0 -flags +ildct -qp 0 fields.mp4");
  CHECK(run("--input fields.mp4 --strength 0 --out a.y4m").frames == 6);
  const std::string frame = y4m_frames("a.y4m").at(3);
  CHECK(largest_difference(frame.substr(20 * 64, 64), frame.substr(21 * 64, 64)) < 30);
  run("--input fields.mp4 --strength 0 --start 0.3 --out b.y4m");
  CHECK(y4m_frames("b.y4m").at(0) == frame);
}

TEST_CASE_FIXTURE(Studio, "a size change in mid-stream is scaled to the first size") {
  make_card(0.3, "-qp 0 -c:v libx264 small.h264 -qp 0 -s 128x96 -c:v libx264 large.h264");
  write("both.h264", read("small.h264") + read("large.h264"));
  CHECK(run("--input both.h264 --strength 0 --out a.y4m").frames == 6);
  const auto frames = y4m_frames("a.y4m");
  CHECK(psnr(frames.at(1), frames.at(4)) > 28);
}

TEST_CASE_FIXTURE(Studio, "any name works, for an input and for an output") {
  make_card(0.2, "clip.mp4 -frames 1 still.png");
  for (const std::string name :
       {"été à 100%.MP4", "a:b.mp4", "100%d.mp4", "pipe:0.mp4", "{*?}.Mp4", "-x.mp4"}) {
    CAPTURE(name);
    write(name, read("clip.mp4"));
    ClipJob clip = job("--input clip.mp4");
    clip.settings.set("input", name);
    clip.outputs.out = "50%d off/" + name;
    CHECK(run(clip).frames == 2);
    CHECK(has("50%d off/" + name));
  }
  write("1.png", "not this one");
  write("%d.png", read("still.png"));
  CHECK(run("--input %d.png --out my%20desert.PNG").frames == 1);
  CHECK(has("my%20desert.PNG"));
}

TEST_CASE_FIXTURE(Studio, "an input is only ever a local file") {
  make_card(0.2, "clip.ts");
  write("list.txt", "ffconcat version 1.0\nfile clip.ts\n");
  write("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nclip.ts\n#EXT-X-ENDLIST\n");
  CHECK_HAS(refusal("--input list.txt --out a.mp4"), "playlist");
  CHECK_HAS(refusal("--input list.m3u8 --out a.mp4"), "playlist");
  CHECK_HAS(refusal("--input concat:clip.ts|clip.ts --out a.mp4"), "No such file");
  CHECK_HAS(refusal("--input file:clip.ts --out a.mp4"), "No such file");
}

}  // namespace
}  // namespace hazegen::test
