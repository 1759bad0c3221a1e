#include "media/colour/convert.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "media/colour/tone_map.h"
#include "media/colour/transform.h"

namespace hazegen {
namespace {

Picture flat_picture(Size size, const PixelFormat& format, const std::vector<int>& levels) {
  Picture picture = Picture::allocate(size, format);
  for (int i = 0; i < format.planes(); ++i) {
    const Plane& plane = picture.planes[i];
    if (format.depth == 8) {
      std::fill_n(plane.row(0), plane.stride * plane.size.height, levels[i]);
    } else {
      std::fill_n(plane.row<std::uint16_t>(0), plane.stride / 2 * plane.size.height, levels[i]);
    }
  }
  return picture;
}

std::vector<int> last_levels(const Picture& picture) {
  std::vector<int> levels;
  for (int i = 0; i < picture.format.planes(); ++i) {
    const Plane& plane = picture.planes[i];
    const int x = plane.size.width - 1;
    const int y = plane.size.height - 1;
    levels.push_back(picture.format.depth == 8 ? plane.row(y)[x] : plane.row<std::uint16_t>(y)[x]);
  }
  return levels;
}

TEST_CASE("colours convert to the levels that the standards give, at any size") {
  constexpr PixelFormat kRgb16{.model = ColourModel::kRgb, .depth = 16};
  constexpr PixelFormat kJpeg{.chroma_shift_x = 1, .chroma_shift_y = 1, .kr = 0.299, .kb = 0.114};
  constexpr PixelFormat kYuv422p10{.depth = 10, .chroma_shift_x = 1, .full_range = false};
  struct Case {
    PixelFormat from;
    std::vector<int> given;
    PixelFormat to;
    std::vector<int> expected;
  };
  const std::vector<Case> cases{
      {kRgb8, {255, 0, 0}, kYuv420, {63, 102, 240}},
      {kRgb8, {0, 0, 255}, kYuv422p10, {127, 960, 471}},
      {kRgb8, {255, 1, 0}, kRgb16, {65535, 257, 0}},
      {kRgb16, {65535, 65535, 65535}, kYuv420, {235, 128, 128}},
      {kYuv420, {235, 128, 128}, kRgb16, {65535, 65535, 65535}},
      {kYuv420, {63, 102, 240}, kYuv422p10, {252, 408, 960}},
      {kJpeg, {150, 44, 21}, kYuv420, {173, 42, 26}},
      {{.model = ColourModel::kRgb, .alpha = true}, {200, 100, 0, 51}, kRgb8, {40, 20, 0}},
      {{.model = ColourModel::kGrey}, {255}, kYuv420, {235, 128, 128}}};
  for (size_t i = 0; i < cases.size(); ++i) {
    for (const Size from : {Size{1, 1}, Size{33, 7}}) {
      for (const Size to : {Size{1, 1}, Size{33, 7}, Size{70, 3}}) {
        CAPTURE(i);
        const Picture picture =
            convert({flat_picture(from, cases[i].from, cases[i].given),
                     {.matrix = cases[i].from == kJpeg ? ColourTags::kBt601 : ColourTags::kBt709}},
                    {to, cases[i].to});
        CHECK(picture.size == to);
        CHECK(last_levels(picture) == cases[i].expected);
      }
    }
  }
}

TEST_CASE("HDR is tone-mapped from its own primaries") {
  // BT.709's red at a quarter of reference white, as PQ in BT.2020's primaries and in P3's.
  const std::pair<int, std::vector<int>> cases[] = {{9, {26101, 14649, 9225}},
                                                    {12, {27738, 11677, 9358}}};
  for (const auto& [primaries, levels] : cases) {
    const Picture hdr = flat_picture({8, 8}, {.model = ColourModel::kRgb, .depth = 16}, levels);
    const auto shown = last_levels(
        convert({hdr, {.primaries = primaries, .transfer = ColourTags::kPq}}, {{8, 8}, kRgb8}));
    CHECK(std::abs(shown[0] - 255 * std::pow(0.25, 1 / 2.4)) < 1.5);
    CHECK(std::max(shown[1], shown[2]) < 8);
  }
}

Picture random_picture(Size size, const PixelFormat& format) {
  Picture picture = Picture::allocate(size, format);
  std::mt19937 random(size.height);
  for (int i = 0; i < format.planes(); ++i) {
    const Plane& plane = picture.planes[i];
    std::generate_n(plane.row<std::uint16_t>(0), plane.stride / 2 * plane.size.height,
                    [&] { return random() % (1U << format.depth); });
  }
  return picture;
}

TEST_CASE("tone-mapped HDR is the light of zimg's exact curves, rolled off") {
  // Video levels, which reach below black and past the peak.
  const Picture hdr =
      random_picture({99, 90}, {.model = ColourModel::kRgb, .depth = 16, .full_range = false});
  for (const int transfer : {ColourTags::kHlg, ColourTags::kPq}) {
    for (const int primaries : {ColourTags::kBt2020, ColourTags::kBt709, 12}) {
      CAPTURE(transfer);
      CAPTURE(primaries);
      const TaggedPicture image{hdr, {.primaries = primaries, .transfer = transfer}};
      const Picture light = convert(image, {hdr.size, kRgbFloat, {.is_light = true}});
      const Picture shown = convert(image, {hdr.size, kRgbFloat});
      double worst = 0;
      for (int i = 0; i < hdr.size.area(); ++i) {
        const auto at = [&](const Picture& picture, int plane) -> double {
          return picture.planes[plane].row<float>(i / hdr.size.width)[i % hdr.size.width];
        };
        const double most = std::max({at(light, 0), at(light, 1), at(light, 2), 0.5});
        const double rolled = 0.5 + (most - 0.5) / (1 + (most - 0.5) * (2 - 1 / 48.76));
        for (int plane = 0; plane < 3; ++plane) {
          const double expected = std::max(at(light, plane), 0.0) * rolled / most;
          REQUIRE(std::isfinite(at(shown, plane)));
          // As a part of the pixel's brightest channel, so that dark pixels count as much.
          const double scale =
              std::max({at(light, 0), at(light, 1), at(light, 2), 1e-4}) * rolled / most;
          worst = std::max(worst, std::abs(std::pow(at(shown, plane), 2.4) - expected) / scale);
        }
      }
      CHECK(worst < (transfer == ColourTags::kHlg ? 2e-4 : 5e-4));
    }
  }
}

TEST_CASE("HDR that is tone-mapped in bands has the pixels of the whole") {
  constexpr PixelFormat kYuv420p10{
      .depth = 10, .chroma_shift_x = 1, .chroma_shift_y = 1, .full_range = false};
  for (const int height : {113, 114, 193, 290}) {
    for (const auto siting : {ChromaSiting::kLeft, ChromaSiting::kTopLeft}) {
      CAPTURE(height);
      const TaggedPicture hdr{random_picture({37, height}, kYuv420p10),
                              {ColourTags::kBt2020, ColourTags::kBt2020, ColourTags::kHlg, siting}};
      const PictureSpec to{hdr.picture.size, kYuv420, {.siting = siting}};
      const Picture banded = convert(hdr, to);
      const Picture whole = transform(tone_map_hdr(hdr, to.size, ColourTags::kBt709), to);
      int unlike_rows = 0;
      for (int i = 0; i < 3; ++i) {
        const Plane& plane = whole.planes[i];
        for (int y = 0; y < plane.size.height; ++y) {
          unlike_rows +=
              std::equal(plane.row(y), plane.row(y) + plane.size.width, banded.planes[i].row(y))
                  ? 0
                  : 1;
        }
      }
      CHECK(unlike_rows == 0);
    }
  }
}

TEST_CASE("tone mapping leaves its input as it was") {
  const Picture hdr = Picture::allocate({1, 1}, kRgbFloat);
  for (int i = 0; i < 3; ++i) *hdr.planes[i].row<float>(0) = 0.75F;
  const Picture shown = convert({hdr, {.transfer = ColourTags::kHlg}}, {hdr.size, kRgb8});
  CHECK(last_levels(shown) == std::vector{226, 226, 226});
  CHECK(*hdr.planes[0].row<float>(0) == 0.75F);
}

TEST_CASE("a picture that is already right is shared, not copied") {
  const Picture picture = flat_picture({8, 8}, kYuv420, {1, 2, 3});
  CHECK(convert({picture}, {{8, 8}, kYuv420}).planes[0].data == picture.planes[0].data);
}

TEST_CASE("chroma is read from where it is sited") {
  const Picture picture = flat_picture({32, 8}, kYuv420, {100, 0, 128});
  for (int y = 0; y < 4; ++y) {
    for (int x = 0; x < 16; ++x) picture.planes[1].row(y)[x] = 16 * x;
  }
  const PictureSpec full{{32, 8}, without_subsampling(kYuv420)};
  const auto chroma_at_16 = [&](ChromaSiting siting) {
    return int{convert({picture, {.siting = siting}}, full).planes[1].row(4)[16]};
  };
  CHECK(chroma_at_16(ChromaSiting::kLeft) == 128);
  CHECK(std::abs(chroma_at_16(ChromaSiting::kCentre) - 124) <= 1);
}

}  // namespace
}  // namespace hazegen
