#include <ImfChannelList.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <doctest/doctest.h>

#include <bit>
#include <random>

#include "media/colour/convert.h"
#include "media/colour/primaries.h"
#include "media/exr/exr_file.h"
#include "media/exr/exr_reader.h"
#include "media/exr/exr_writer.h"

namespace hazegen {
namespace {

const Imath::Box2i kDisplay({-2, 3}, {13, 10});

/// A half holds each exactly, and no two channels of a part agree.
float sample_of(const std::string& channel, int x, int y) {
  return static_cast<float>(channel.back() + 3 * channel.size() + x) + static_cast<float>(y) / 4;
}

Imf::Header header_with(const char* name, const Imath::Box2i& data,
                        std::initializer_list<const char*> channels) {
  Imf::Header header(kDisplay, data);
  header.setName(name);
  header.setType(Imf::SCANLINEIMAGE);
  for (const char* channel : channels) header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
  return header;
}

std::string exr_with(const std::vector<Imf::Header>& headers) {
  Imf::StdOSStream stream;
  {
    Imf::MultiPartOutputFile file(stream, headers.data(), static_cast<int>(headers.size()));
    for (int part = 0; part < file.parts(); ++part) {
      const Imath::Box2i& box = headers[part].dataWindow();
      const Imf::ChannelList& channels = headers[part].channels();
      std::vector<ExrWindow> windows;
      Imf::FrameBuffer buffer;
      for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        const ExrWindow& window = windows.emplace_back(ExrWindow::blank(box, kGreyFloat));
        for (int y = box.min.y; y <= box.max.y; ++y) {
          auto* const row = window.picture.planes[0].row<float>(y - box.min.y);
          for (int x = box.min.x; x <= box.max.x; ++x)
            row[x - box.min.x] = sample_of(channel.name(), x, y);
        }
        buffer.insert(channel.name(), window.slice(0, Imf::FLOAT));
      }
      Imf::OutputPart output(file, part);
      output.setFrameBuffer(buffer);
      output.writePixels(size_of(box).height);
    }
  }
  return stream.str();
}

Imf::Header header_in(const std::string& bytes, int part = 0) {
  ExrStream stream(bytes);
  return Imf::MultiPartInputFile(stream).header(part);
}

/// Every sample of every channel, over the part's data window.
std::vector<float> samples_in(const std::string& bytes, int part) {
  ExrStream stream(bytes);
  Imf::MultiPartInputFile file(stream);
  const Imf::Header& header = file.header(part);
  std::vector<float> all;
  for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
    std::vector<float> samples(size_of(header.dataWindow()).area());
    Imf::FrameBuffer buffer;
    buffer.insert(channel.name(),
                  Imf::Slice::Make(Imf::FLOAT, samples.data(), header.dataWindow()));
    read_exr_part(file, part, buffer);
    all.insert(all.end(), samples.begin(), samples.end());
  }
  return all;
}

float corner_of(const TaggedPicture& image) { return *image.picture.planes[0].row<float>(0); }

TEST_CASE("an EXR goes back out with its parts, layers, windows and attributes") {
  for (const Imath::Box2i& data :
       {kDisplay, Imath::Box2i({-9, 0}, {20, 12}), Imath::Box2i({4, 5}, {30, 7})}) {
    Imf::Header beauty = header_with("beauty", data, {"R", "G", "B", "A", "Z", "glow.R"});
    Imf::addOwner(beauty, "a studio");
    Imf::addFramesPerSecond(beauty, {24, 1});
    Imf::Header normals = header_with("normals", kDisplay, {"X", "Y", "Z"});
    normals.compression() = Imf::PXR24_COMPRESSION;
    const std::string in = exr_with({normals, beauty});

    const TaggedPicture image = decode_exr(in, {}, "in");
    CHECK(image.picture.size == Size{16, 8});
    CHECK(corner_of(image) == (data.intersects(kDisplay.min) ? sample_of("R", -2, 3) : 0));
    const std::string out =
        encode_exr(image.picture, image.exr_origin.get(), {.keeps_stated_rate = true});
    const Imf::Header header = header_in(out, 1);
    CHECK(header.dataWindow() == data);
    CHECK(header.displayWindow() == kDisplay);
    CHECK(header.channels() == beauty.channels());
    CHECK(Imf::owner(header) == "a studio");
    CHECK(Imf::framesPerSecond(header).n == 24);
    for (const int part : {0, 1}) CHECK(samples_in(out, part) == samples_in(in, part));
  }
}

TEST_CASE("a crop leaves the other layers out and says so, even at the origin's size") {
  const std::string in = exr_with({header_with("a", kDisplay, {"R", "G", "B", "Z"})});
  const TaggedPicture image = decode_exr(in, {}, "in");
  bool was_told = false;
  const std::string out =
      encode_exr(image.picture, image.exr_origin.get(),
                 {.is_reshaped = true, .on_layers_lost = [&] { was_told = true; }});
  CHECK(was_told);
  CHECK(header_in(out).channels().findChannel("Z") == nullptr);
  CHECK(header_in(out).channels().findChannel("R") != nullptr);
}

TEST_CASE("the data window grows to hold light that has moved out of it") {
  const std::string in = exr_with({header_with("a", {{4, 5}, {6, 7}}, {"Y", "Z"})});
  const TaggedPicture image = decode_exr(in, {}, "in");
  *image.picture.planes[0].row<float>(0) = 7;
  const std::string out = encode_exr(image.picture, image.exr_origin.get(), {});
  CHECK(header_in(out).dataWindow() == Imath::Box2i({-2, 3}, {6, 7}));
  const std::vector<float> samples = samples_in(out, 0);
  CHECK(samples.front() == 7);
  CHECK(samples.back() == sample_of("Z", 6, 7));
}

TEST_CASE("the finished picture, a named layer or the Z pass is found") {
  const std::string in =
      exr_with({header_with("", kDisplay,
                            {"V.AO.R", "V.AO.G", "V.AO.B", "V.Combined.R", "V.Combined.G",
                             "V.Combined.B", "V.Bent.X", "V.Bent.Y", "V.Bent.Z", "V.Depth.Z"})});
  CHECK(corner_of(decode_exr(in, {}, "in")) == sample_of("V.Combined.R", -2, 3));
  CHECK(corner_of(decode_exr(in, {"V.AO"}, "in")) == sample_of("V.AO.R", -2, 3));
  CHECK(corner_of(decode_exr(in, {.prefers_depth = true}, "in")) == sample_of("V.Depth.Z", -2, 3));
  CHECK_THROWS_WITH(decode_exr(in, {"AO"}, "in"),
                    "in: it has no layer 'AO', only 'V.AO', 'V.Bent', 'V.Combined', 'V.Depth'");
}

TEST_CASE("a layer is never taken for the picture by its place in the alphabet") {
  const auto file_with = [](const std::string& layer) {
    return exr_with({header_with(
        "", kDisplay, {"AO.R", "AO.G", (layer + ".R").c_str(), (layer + ".G").c_str()})});
  };
  CHECK(corner_of(decode_exr(file_with("FinalImage"), {}, "in")) ==
        sample_of("FinalImage.R", -2, 3));
  CHECK_THROWS_WITH(decode_exr(file_with("Lit"), {}, "in"),
                    "in: none of its layers is plainly the picture; --layer takes 'AO', 'Lit'");
}

TEST_CASE("chromaticities, and luminance with chroma, give the colours that were meant") {
  struct Case {
    Imf::Chromaticities space;
    Imf::RgbaChannels channels;
    Imf::Rgba stored;
  };
  // Linear (0.6, 0.2, 0.05) in BT.709, ACEScg and CIE XYZ.
  const Case cases[] = {
      {{}, Imf::WRITE_YC, {0.6F, 0.2F, 0.05F}},
      {{{0.713F, 0.293F}, {0.165F, 0.83F}, {0.128F, 0.044F}, {0.32168F, 0.33767F}},
       Imf::WRITE_RGB,
       {0.4381F, 0.2261F, 0.0778F}},
      {{{1, 0}, {0, 1}, {0, 0}, {1 / 3.F, 1 / 3.F}}, Imf::WRITE_RGB, {0.328F, 0.2742F, 0.083F}}};
  for (const Case& one : cases) {
    Imf::Header header(4, 4);
    Imf::addChromaticities(header, one.space);
    Imf::StdOSStream stream;
    {
      Imf::RgbaOutputFile file(stream, header, one.channels);
      const std::vector<Imf::Rgba> pixels(16, one.stored);
      file.setFrameBuffer(pixels.data(), 1, 4);
      file.writePixels(4);
    }
    const TaggedPicture image = decode_exr(stream.str(), {}, "in");
    const std::string out = encode_exr(image.picture, image.exr_origin.get(), {});
    const Picture shown = convert(decode_exr(out, {}, "out"), {{4, 4}, kRgb8});
    const int expected[] = {203, 124, 63};
    for (int i = 0; i < 3; ++i) CHECK(std::abs(*shown.planes[i].data - expected[i]) <= 1);

    const Picture bt709 = change_primaries(image.picture, image.tags.to_bt709, {});
    CHECK(corner_of({bt709}) == doctest::Approx(0.6).epsilon(0.005));
    const Picture back = change_primaries(bt709, {}, image.tags.to_bt709);
    CHECK(corner_of({back}) == doctest::Approx(corner_of(image)));
  }
}

TEST_CASE("a map keeps every bit, whether or not its chunks shrink") {
  std::mt19937 random(1);
  for (const Size size : {Size{1, 1}, Size{33, 16}, Size{70, 49}}) {
    for (const PixelFormat& format : {kGreyFloat, kVectorFloat}) {
      const Picture map = Picture::allocate(size, format);
      // The file's channels are Y, or else B, G and R.
      std::vector<std::uint32_t> expected(format == kGreyFloat ? 0 : size.area());
      for (int plane = format.planes() - 1; plane >= 0; --plane) {
        for (int i = 0; i < size.area(); ++i) {
          const int y = i / size.width;
          const std::uint32_t bits = y < 32 ? random() & ~(1U << 30) : i;  // Never NaN.
          map.planes[plane].row<float>(y)[i % size.width] = std::bit_cast<float>(bits);
          expected.push_back(bits);
        }
      }
      const std::vector<float> read = samples_in(encode_exr(map, nullptr, {.rate = {24, 1}}), 0);
      CHECK(std::ranges::equal(read, expected, {},
                               [](float value) { return std::bit_cast<std::uint32_t>(value); }));
    }
  }
}

TEST_CASE("a map's header gives its rate and a lossless compression") {
  const ExrWindow map = ExrWindow::blank(kDisplay, kVectorFloat);
  const Imf::Header header = header_in(encode_exr(map.picture, nullptr, {.rate = {24000, 1001}}));
  CHECK(Imf::framesPerSecond(header).n == 24000);
  CHECK(Imf::framesPerSecond(header).d == 1001);
  CHECK(header.compression() == Imf::ZIP_COMPRESSION);
}

}  // namespace
}  // namespace hazegen
