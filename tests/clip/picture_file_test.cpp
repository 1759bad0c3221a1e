#include <map>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

std::string little_endian(size_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> 8 * i);
  return text;
}

/// A 3x2 grey TIFF with these tags changed or added.
std::string tiff_file(const std::string& samples, std::map<int, size_t> tags) {
  tags.insert({{256, 3},
               {257, 2},
               {258, 8},
               {259, 1},
               {262, 1},
               {273, 8},
               {277, 1},
               {278, 2},
               {279, samples.size()}});
  std::string file = "II" + little_endian(42, 2) + little_endian(8 + samples.size(), 4) + samples +
                     little_endian(tags.size(), 2);
  for (const auto& [tag, value] : tags) {
    file += joined(
        {little_endian(tag, 2), little_endian(3, 2), little_endian(1, 4), little_endian(value, 4)});
  }
  return file + little_endian(0, 4);
}

TEST_CASE_FIXTURE(Studio, "a TIFF is turned upright") {
  const char* const shown[] = {"abcdef", "cbafed", "fedcba", "defabc",
                               "adbecf", "daebfc", "fcebda", "cfbead"};
  for (size_t orientation = 1; orientation <= 8; ++orientation) {
    CAPTURE(orientation);
    write("in.tif", tiff_file("abcdef", {{274, orientation}}));
    CHECK(run("--input in.tif --strength 0 --out out.png").width == (orientation < 5 ? 3 : 2));
    CHECK(decode("out.png", "gray") == shown[orientation - 1]);
  }
}

TEST_CASE_FIXTURE(Studio, "a WebP is turned upright by its EXIF") {
  make_card(0.1, "-c:v libwebp a.webp");
  const std::string exif = tiff_file("abcdef", {{274, 6}});
  const std::string body = "WEBPVP8X" + little_endian(10, 4) + little_endian(8, 4) +
                           little_endian(63, 3) + little_endian(47, 3) + read("a.webp").substr(12) +
                           "EXIF" + little_endian(exif.size(), 4) + exif;
  write("turned.webp", "RIFF" + little_endian(body.size(), 4) + body);
  CHECK(run("--input turned.webp --out out.png").width == 48);
}

TEST_CASE_FIXTURE(Studio, "a TIFF's colours are not multiplied by its alpha twice") {
  std::string samples;
  for (int i = 0; i < 6; ++i) samples += "\x10\x20\x30\x55";
  for (const size_t alpha_kind : {1, 2}) {
    write("in.tif", tiff_file(samples, {{262, 2}, {277, 4}, {338, alpha_kind}}));
    run("--input in.tif --strength 0 --out out.png");
    CHECK(decode("out.png", "rgba").substr(0, 4) ==
          (alpha_kind == 1 ? "\x30\x60\x90\x55" : "\x10\x20\x30\x55"));
  }
}

TEST_CASE_FIXTURE(Studio, "a picture that FFmpeg would decode wrongly is refused with the cause") {
  write("tiles.tif", tiff_file("abcdef", {{322, 16}, {323, 16}}));
  write("jpeg.tif", tiff_file("abcdef", {{259, 7}}));
  write("cmyk.tif", tiff_file(std::string(48, 'a'), {{258, 16}, {262, 5}, {277, 4}}));
  write("photo.heic", std::string(3, '\0') + "\x10" + "ftypheic" + std::string(4, '\0'));
  const std::pair<std::string, const char*> cases[] = {{"tiles.tif", "in tiles"},
                                                       {"jpeg.tif", "JPEG compression"},
                                                       {"cmyk.tif", "16-bit CMYK"},
                                                       {"photo.heic", "HEIC"}};
  for (const auto& [name, cause] : cases)
    CHECK_HAS(refusal("--input " + name + " --out a.png"), cause);
}

}  // namespace
}  // namespace hazegen::test
