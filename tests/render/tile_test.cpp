// With `tile`, a field repeats across all four edges, and looks like the field that does not.
#include <doctest/doctest.h>

#include <array>
#include <cmath>

#include "hazegen/text.h"
#include "tests/render/rendering.h"
#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

constexpr std::array kTilingFields{"turbulence", "fbm", "voronoi", "sine"};
constexpr Size kTileSize{150, 94};

Values tiled(const std::string& field, Values values = {}) {
  values.insert(values.begin(), {{"haze", field}, {"tile", "true"}, {"strength", "0.01"}});
  return values;
}

std::vector<Values> awkward_looks() {
  return {{},
          {{"direction", "33"}, {"wind", "0.3"}, {"stretch", "3"}, {"voronoi-density", "12.4"}},
          {{"direction", "-160"}, {"stretch", "0.3"}, {"seed", "77"}, {"sine-frequency", "1"}},
          {{"direction", "0:90,1:10,2.5:90"}, {"outer-scale", "1"}, {"scale", "4"}},
          {{"anchor-scale", "1.7"}, {"anchor-y", "0.3"}, {"fbm-scale-x", "0.1"}},
          {{"anchor-scale", "0.4"}, {"voronoi-density", "3"}}};
}

/// The RMS of the flow's second difference across the frame's edge, over that across other lines.
/// It shows a crease as well as a step.
double seam_over_usual(const Picture& flow, bool is_vertical_seam) {
  const auto [width, height] = flow.planes[0].size;
  const int lines = is_vertical_seam ? width : height;
  double seam = 0;
  double usual = 1e-9;
  for (int line = 0; line < lines; ++line) {
    for (int along = 0; along < (is_vertical_seam ? height : width); ++along) {
      for (const int plane : {0, 1}) {
        const auto at = [&](int step) {
          const int across = (line + step + lines) % lines;
          return is_vertical_seam ? sample_at(flow, plane, across, along)
                                  : sample_at(flow, plane, along, across);
        };
        (line == 0 || line == lines - 1 ? seam : usual) += std::pow(at(-1) - 2 * at(0) + at(1), 2);
      }
    }
  }
  return std::sqrt(seam / 2 / (usual / (lines - 2)));
}

TEST_CASE("moving a tiled field rolls the frame: what leaves one edge comes in at the other") {
  constexpr int kRight = 61;
  constexpr int kUp = 40;
  for (const std::string field : kTilingFields) {
    const std::vector<Values> looks = awkward_looks();
    for (size_t i = 0; i < 2 * looks.size(); ++i) {
      INFO(field, ", look ", i / 2, i % 2 == 0 ? "" : " in a loop");
      const auto flow = [&](double right, double up) {
        Values values = tiled(field, looks[i / 2]);
        values.insert(values.end(), {{"diffusion", "0"},
                                     {"shutter", "0"},
                                     {"anchor-x", format_number(right / kTileSize.width)},
                                     {"anchor-y", format_number(up / kTileSize.height)}});
        return flow_of(values, kTileSize, 86400.7, i % 2 == 0 ? 0 : 2.5);
      };
      const Picture still = flow(0, 0);
      const Picture moved = flow(kRight, kUp);
      double worst = 0;
      for (int y = 0; y < kTileSize.height; ++y) {
        for (int x = 0; x < kTileSize.width; ++x) {
          for (const int plane : {0, 1}) {
            const double rolled = sample_at(still, plane, x, (y + kUp) % kTileSize.height);
            const double there = sample_at(moved, plane, (x + kRight) % kTileSize.width, y);
            worst = std::max(worst, std::abs(there - rolled));
          }
        }
      }
      CHECK(worst < 0.002);
      CHECK(spread_of(still, 0).deviation > 0.02);
    }
  }
}

TEST_CASE("soft heat has no seam in a tile, and has one otherwise") {
  constexpr Size kSize{331, 250};
  for (const std::string field : kTilingFields) {
    for (const std::string diffusion : {"0.004", "0.02"}) {
      INFO(field, " with a diffusion of ", diffusion);
      Values values = tiled(field, {{"diffusion", diffusion},
                                    {"shutter", "0.02"},
                                    {"direction", "70"},
                                    {"scale", "4"},
                                    {"voronoi-density", "6.5"},
                                    {"sine-frequency", "30"}});
      const Picture tile = flow_of(values, kSize, 1.3);
      values.emplace_back("tile", "false");
      const Picture plain = flow_of(values, kSize, 1.3);
      for (const bool is_vertical : {true, false}) {
        CHECK(seam_over_usual(tile, is_vertical) < 2);
        CHECK(seam_over_usual(plain, is_vertical) > 4);
      }
    }
  }
}

TEST_CASE("a tile loops, keeps the field's strength, and does not repeat within itself") {
  constexpr Size kSize{256, 256};
  for (const std::string field : kTilingFields) {
    CAPTURE(field);
    // Voronoi travels 13 of its 50 cells in this loop, and those have no common factor.
    constexpr double kPeriod = 2.08;
    Values values = tiled(field, {{"fbm-scale-x", "60"}, {"wave", "0"}});
    const auto flow = [&](double time) { return flow_of(values, kSize, time, kPeriod); };
    CHECK(Difference(flow(kPeriod - 1e-7), flow(0)).worst() < 0.01);
    for (const double part : {0.0, 0.25, 0.5}) {
      const Picture tile = flow(part * kPeriod);
      Values untiled = values;
      untiled.emplace_back("tile", "false");
      const double usual = spread_of(flow_of(untiled, kSize, part * kPeriod), 0).deviation;
      CHECK(std::abs(spread_of(tile, 0).deviation / usual - 1) < 0.1);
      if (field == "sine") continue;
      // A repeat gives 1. Morphing points have up to half in common with those a lap away.
      for (const int rows : {67, 128}) CHECK(std::abs(correlation(tile, tile, 0, 0, rows)) < 0.5);
    }
  }
}

TEST_CASE("tiled fields agree with the reference") {
  for (const std::string field : kTilingFields) {
    const std::vector<Values> looks = awkward_looks();
    for (size_t i = 0; i < looks.size(); ++i) {
      for (const Size size : {Size{67, 29}, Size{3, 8}}) {
        INFO(field, ", look ", i, " at ", format_size(size));
        Shot shot = shot_of(random_picture(size, kRgb8), {}, tiled(field, looks[i]));
        if (i % 3 == 1) shot.look.set("diffusion", "0.05");
        shot.time = 86400.7;
        shot.loop_period = i % 2 == 0 ? 0 : 2.5;
        check_targets_agree(shot);
      }
    }
  }
}

TEST_CASE("a tile wraps at the edges and has no mask or mirage, unless it is told otherwise") {
  const Params bare = make_look({}, {{"tile", "true"}}).params();
  CHECK(bare.optics.edge == Edge::kWrap);
  CHECK(bare.mask.shape == Mask::kNone);
  CHECK(bare.mirage.heat == 0);
  const Params circle = make_look({"circle"}, {{"tile", "true"}}).params();
  CHECK(circle.optics.edge == Edge::kWrap);
  CHECK(circle.mask.shape == Mask::kCircle);
  CHECK(make_look({}, {{"edge", "clamp"}, {"tile", "true"}}).params().optics.edge == Edge::kClamp);
}

TEST_CASE("what cannot repeat is refused") {
  for (const auto& value :
       Values{{"haze", "plume"}, {"haze", "atmosphere"}, {"plume", "x=0.5"}, {"mirage", "10"}}) {
    check_refused([&] { make_look({}, {{"tile", "true"}, value}); }, {"--tile"});
  }
}

}  // namespace
}  // namespace hazegen::test
