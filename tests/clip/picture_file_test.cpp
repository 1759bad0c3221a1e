#include <map>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

std::string little_endian(size_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> 8 * i);
  return text;
}

std::string big_endian(size_t value, int bytes) {
  const std::string reversed = little_endian(value, bytes);
  return {reversed.rbegin(), reversed.rend()};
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

TEST_CASE_FIXTURE(Studio, "a float TIFF is light, and may be premultiplied") {
  std::vector<float> pixels;
  for (int i = 0; i < 6; ++i) pixels.insert(pixels.end(), {0.1F, 0.1F, 0.1F, 0.5F});
  const std::string samples(reinterpret_cast<const char*>(pixels.data()), 4 * pixels.size());
  for (const size_t alpha_kind : {1, 2}) {
    write("in.tif",
          tiff_file(samples, {{258, 32}, {262, 2}, {277, 4}, {338, alpha_kind}, {339, 3}}));
    run("--input in.tif --strength 0 --bit-depth 8 --out out.png");
    CHECK(decode("out.png", "rgba").substr(0, 4) ==
          (alpha_kind == 1 ? "\x7c\x7c\x7c\x80" : "\x59\x59\x59\x80"));
  }
}

TEST_CASE_FIXTURE(Studio, "a TIFF of halves is read, however it is laid out") {
  const auto halves = [](std::initializer_list<size_t> bits) {
    std::string samples;
    for (const size_t half : bits) samples += little_endian(half, 2);
    return samples;
  };
  // 0, 1/4, 1/2, 1, 1/8 and 1/16.
  const std::string rows[] = {halves({0, 0x3400, 0x3800}), halves({0x3c00, 0x3000, 0x2c00})};
  write("strip.tif", tiff_file(rows[0] + rows[1], {{258, 16}, {339, 3}}));
  std::string tile = rows[0] + std::string(26, '\0') + rows[1];
  tile.resize(size_t{2} * 16 * 16);
  write("tile.tif", tiff_file(tile, {{258, 16}, {339, 3}, {322, 16}, {323, 16}}));
  for (const std::string& name : files()) {
    CAPTURE(name);
    run("--input " + name + " --strength 0 --bit-depth 8 --out out.png");
    CHECK(largest_difference(decode("out.png", "gray"), {"\0\x89\xbc\xff\x63\x47", 6}) <= 1);
  }
}

TEST_CASE_FIXTURE(Studio, "a portable float map is stored from the bottom up") {
  write("in.pfm", "Pf\n1 2\n-1.0\n" + little_endian(0, 4) + little_endian(0x3f800000, 4));
  run("--input in.pfm --strength 0 --bit-depth 8 --out out.png");
  CHECK(decode("out.png", "gray") == std::string("\xff\0", 2));
}

TEST_CASE_FIXTURE(Studio, "the profile in a BMP, a PSD or a JPEG 2000 is applied") {
  ffmpeg("-f lavfi -i color=0xd86828:size=4x4:duration=0.04,format=rgb24 srgb.png");
  shell("vips icc_transform srgb.png p3.tif p3 --input-profile srgb");
  const std::string tiff = read("p3.tif");
  const std::string profile = tiff.substr(tiff.find("acsp") - 36);
  const std::string colour = decode("p3.tif", "rgb24", "crop=1:1");

  const std::string header =
      joined({little_endian(124, 4), little_endian(1, 4), little_endian(1, 4), little_endian(1, 2),
              little_endian(24, 2), std::string(40, '\0'), "DEBM", std::string(52, '\0'),
              little_endian(128, 4), little_endian(profile.size(), 8)});
  write("in.bmp", joined({"BM", little_endian(142 + profile.size(), 8), little_endian(138, 4),
                          header, std::string(colour.rbegin(), colour.rend()), " ", profile}));

  const std::string resources =
      joined({"8BIM", big_endian(1, 2), "\2ab ", big_endian(1, 4), "x ", "8BIM",
              big_endian(1039, 2), big_endian(profile.size(), 6), profile});
  const auto psd = [&](size_t mode, const std::string& samples) {
    return joined({"8BPS", big_endian(1, 2), big_endian(samples.size(), 8), big_endian(1, 4),
                   big_endian(1, 4), big_endian(8, 2), big_endian(mode, 2),
                   big_endian(resources.size(), 8), resources, big_endian(0, 6), samples});
  };
  write("in.psd", psd(3, colour));

  ffmpeg("-i p3.tif -c:v jpeg2000 -pred dwt53 plain.jp2");
  std::string jp2 = read("plain.jp2");
  const size_t box = jp2.find("jp2h") - 4;
  jp2.replace(jp2.find("colr") - 4, 15,
              big_endian(11 + profile.size(), 4) + "colr" + little_endian(2, 3) + profile);
  write("in.jp2", jp2.replace(box, 4, big_endian(41 + profile.size(), 4)));

  REQUIRE(largest_difference(colour, "\xd8\x68\x28") > 10);
  for (const std::string name : {"in.bmp", "in.psd", "in.jp2"}) {
    CAPTURE(name);
    run("--input " + name + " --strength 0 --duration 0.03 --out a.gif");
    CHECK(largest_difference(decode("a.gif", "rgb24", "crop=1:1"), "\xd8\x68\x28") <= 3);
  }
  write("inks.psd", psd(4, "cmyk"));
  CHECK_HAS(refusal("--input inks.psd --out a.png"), "CMYK Photoshop file");
}

TEST_CASE_FIXTURE(Studio, "a fourth channel is alpha unless the file says that it is unused") {
  std::string samples;
  for (int i = 0; i < 6; ++i) samples += "\x10\x20\x30\x55";
  write("unused.tif", tiff_file(samples, {{262, 2}, {277, 4}, {338, 0}}));
  write("unstated.tif", tiff_file(samples, {{262, 2}, {277, 4}}));
  ffmpeg("-i unstated.tif -rle 0 alpha.tga");
  std::string targa = read("alpha.tga");
  targa.at(17) &= ~15;
  write("unused.tga", targa);
  for (const std::string& name : files()) {
    CAPTURE(name);
    run("--input " + name + " --strength 0 --out out.png");
    CHECK(decode("out.png", "rgba").substr(0, 4) ==
          (name.starts_with("unused") ? "\x10\x20\x30\xff" : "\x10\x20\x30\x55"));
  }
}

TEST_CASE_FIXTURE(Studio, "a DPX, and every kind of TIFF, HEIC and AVIF, shows its picture") {
  ffmpeg(
      "-f lavfi -i color=0xd86828:size=96x64:duration=0.04,format=rgb24 in.png a.dpx "
      "-vf scale=out_color_matrix=bt601 -pix_fmt yuv420p ycbcr.tif");
  shell(
      "vips copy in.png tiled.tif[tile,tile_width=32,tile_height=32] && "
      "vips copy in.png jpeg.tif[compression=jpeg,Q=95] && vips copy in.png big.tif[bigtiff] && "
      "vips colourspace in.png float.tif scrgb && vips colourspace in.png lab.tif labs && "
      "vips copy in.png a.heic[Q=95] && vips copy in.png a.avif[Q=95,bitdepth=8,effort=0]");
  for (const std::string& name : files()) {
    CAPTURE(name);
    run("--input " + name + " --strength 0 --bit-depth 8 --out out.png");
    CHECK(largest_difference(decode("out.png", "rgb24", "crop=1:1"), "\xd8\x68\x28") <= 3);
  }
}

TEST_CASE_FIXTURE(Studio, "a deep HEIC keeps its alpha whole") {
  make_card(0.1, "-vf \"format=rgba,geq=r=200:g=90:b=40:a='if(lt(X,32),255,0)'\" flat.png");
  shell(
      "vips linear flat.png wide.v 257 0 && vips cast wide.v in.v ushort && vips copy in.v in16.v "
      "--interpretation rgb16 && vips copy in16.v deep.heic[bitdepth=10,lossless]");
  run("--input deep.heic --strength 0 --out out.png");
  const auto pixels = samples_of<std::uint16_t>(decode("out.png", "rgba64le"));
  CHECK(pixels.at(3) == 65535);
  CHECK(pixels.at(4 * 63 + 3) == 0);
}

TEST_CASE_FIXTURE(
    Studio, "a HEIC whose alpha and EXIF also refer to another item is read, as from iOS 18") {
  make_card(0.1, "-vf \"format=rgba,geq=r=200:g=90:b=40:a='4*X'\" in.png");
  shell("vips copy in.png plain.heic");
  std::string file = read("plain.heic");
  // The description grows, so a copy goes at the end, where it moves no samples.
  const size_t start = file.find("meta") - 4;
  std::string meta = file.substr(start, file.find("mdat") - 4 - start);
  const auto grow = [&](const char* type) {
    const size_t at = meta.find(type) - 2;
    const size_t size = 256 * size_t{static_cast<std::uint8_t>(meta.at(at))} +
                        static_cast<std::uint8_t>(meta.at(at + 1));
    meta.replace(at, 2, big_endian(size + 2, 2));
  };
  for (const char* reference : {"auxl", "cdsc"}) {
    meta.at(meta.find(reference) + 7) = 2;
    meta.insert(meta.find(reference) + 10, big_endian(99, 2));
    for (const char* type : {"meta", "iref", reference}) grow(type);
  }
  write("shared.heic", file.replace(start + 4, 4, "free") + meta);
  run("--input plain.heic --out plain.png");
  run("--input shared.heic --out shared.png");
  CHECK(probe("shared.png", "stream=pix_fmt") == "rgba");
  CHECK(read("shared.png") == read("plain.png"));
}

TEST_CASE_FIXTURE(Studio, "an AVIF is turned by its rotation box") {
  make_card(0.1, "-cpu-used 8 in.avif");
  run("--input in.avif --strength 0 --out stored.png");
  // The box that counts the channels is not needed, and becomes a quarter turn anticlockwise.
  std::string avif = read("in.avif");
  write("turned.avif", avif.replace(avif.find("pixi"), 5, "irot\1"));
  run("--input turned.avif --strength 0 --out turned.png");
  CHECK(psnr(decode("turned.png", "gray"), decode("stored.png", "gray", "transpose=cclock")) > 45);
}

TEST_CASE_FIXTURE(Studio, "an animated WebP has every frame at its own time") {
  ffmpeg(
      "-f lavfi -i "
      "\"nullsrc=size=16x16:rate=5:duration=0.6,format=gray,geq='40+80*N',format=bgra\" "
      "-c:v libwebp_anim -lossless 1 in.webp");
  CHECK(run("--input in.webp --strength 0 --codec ffv1 --out out.mkv").frames == 3);
  CHECK(numbers_in(probe("out.mkv", "packet=pts_time")) == std::vector{0.0, 0.2, 0.4});
  CHECK(decode("out.mkv", "gray", "crop=1:1") == "\x28\x78\xc8");

  std::string untimed = read("in.webp");
  for (size_t at = 0; (at = untimed.find("ANMF", at + 1)) != std::string::npos;)
    untimed.at(at + 20) = 0;
  write("untimed.webp", untimed);
  run("--input untimed.webp --codec ffv1 --out out.mkv");
  CHECK(numbers_in(probe("out.mkv", "packet=pts_time")) == std::vector{0.0, 0.1, 0.2});
}

TEST_CASE_FIXTURE(Studio, "a camera raw file is refused, whatever it is called") {
  write("photo.NEF", tiff_file("abcdef", {}));
  std::string dng = tiff_file("abcdef", {{50706, 0x401}});
  dng.replace(dng.size() - 14, 6, little_endian(1, 2) + little_endian(4, 4));  // Four bytes.
  write("renamed.tif", dng);
  for (const std::string& name : files())
    CHECK_HAS(refusal("--input " + name + " --out a.png"), "camera raw");
}

TEST_CASE_FIXTURE(Studio, "a picture that is cut short is an error that names it") {
  ffmpeg("-f lavfi -i testsrc2=size=128x96:duration=0.04,noise=alls=30 a.png a.jpg a.webp a.exr");
  shell("vips copy a.png a.tif && vips copy a.png a.heic && vips copy a.png a.avif[effort=0]");
  for (const std::string& name : files()) {
    cut(name, 0.6);
    const std::string message = refusal("--input " + name + " --out out.png");
    CHECK_HAS(message, "cannot read '" + name + "': ");
    CHECK_HAS(message, "truncated");
  }
}

TEST_CASE_FIXTURE(Studio, "a JPEG is read despite a harmless slip, and refused for damage") {
  ffmpeg("-f lavfi -i testsrc2=size=256x256:duration=0.04,noise=alls=30 a.jpg");
  const std::string jpeg = read("a.jpg");
  write("slip.jpg", std::string(jpeg).insert(jpeg.find("\xff\xdb"), "stray"));
  run("--input a.jpg --out a.png");
  run("--input slip.jpg --out slip.png");
  CHECK(read("slip.png") == read("a.png"));
  write("hole.jpg", std::string(jpeg).erase(jpeg.size() / 4, jpeg.size() / 2));
  CHECK_HAS(refusal("--input hole.jpg --out hole.png"), "cannot read 'hole.jpg'");
}

TEST_CASE_FIXTURE(Studio, "a still larger than 4K is fitted to 4K for players, and only for them") {
  ffmpeg("-f lavfi -i color=size=4800x100:duration=0.04 wide.png -s 100x4800 tall.png");
  const std::string clip = " --haze none --duration 0.03 --out ";
  CHECK(run("--input tall.png" + clip + "a.gif").height == 3840);
  run("--input wide.png" + clip + "a.mp4");
  CHECK(probe("a.mp4", "stream=width,height") == "3840,80");
  CHECK_HAS(notices(), "3840x80");
  CHECK(run("--input wide.png --size 4800x100" + clip + "a.mp4").width == 4800);
  CHECK(run("--input wide.png" + clip + "a.png").width == 4800);
}

}  // namespace
}  // namespace hazegen::test
