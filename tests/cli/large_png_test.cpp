// A large PNG is compressed in strips, which must join into one stream.
#include "tests/support/checks.h"

namespace hazegen::test {

TEST_CASE("a PNG of several strips has the pixels that went in") {
  const Scratch folder;
  // At eight bytes to a pixel, this is just past what is compressed at once.
  shell_output(folder,
               "ffmpeg -v error -f lavfi -i testsrc2=s=2100x2010 -frames 1 -pix_fmt rgba64be "
               "-compression_level 1 in.png");
  const auto pixels_of = [&](const std::string& file) {
    return shell_output(
        folder, "ffmpeg -v error -err_detect crccheck+explode -xerror -i " + file + " -f md5 -");
  };
  const std::string expected = pixels_of("in.png");
  for (const std::string option : {"pred=paeth", "compression_level=0", "flags=+ildct"}) {
    CAPTURE(option);
    shell_output(folder,
                 "hazegen -y --input in.png --haze none --out out.png --encoder-option " + option);
    CHECK(pixels_of("out.png") == expected);
  }
}

}  // namespace hazegen::test
