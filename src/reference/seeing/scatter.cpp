#include "reference/seeing/scatter.h"

#include "reference/pixels.h"
#include "reference/pyramid.h"
#include "reference/seeing/psf.h"

namespace hazegen::reference {
namespace {

constexpr int kSpacing = LightPath::kNodeSpacing;

/// The four nodes around a pixel, each with its weight.
template <class ValueAt>
double between_nodes(int x, int y, const ValueAt& value_at) {
  const auto along = [&](int row) {
    return mix(value_at(x / kSpacing, row), value_at(x / kSpacing + 1, row),
               fract(1.0 * x / kSpacing));
  };
  return mix(along(y / kSpacing), along(y / kSpacing + 1), fract(1.0 * y / kSpacing));
}

/// The Gaussians of the wings, by their sigma at half size.
struct Wings {
  Wings(const LightPath& light_path, const Pyramid& pyramid)
      : path(light_path), sigmas(pyramid.sigmas()) {
    sigmas.erase(sigmas.begin());
  }

  /// Halving and doubling again add a pixel² of variance.
  static double full_sigma(double sigma) { return std::hypot(2 * sigma, 1); }
  double energy(double sigma) const { return path.wing_energy(full_sigma(sigma)); }

  /// What the core replaces at an offset.
  double covered(int dx, int dy) const {
    double sum = 0;
    for (const double sigma : sigmas) {
      const double variance = std::pow(full_sigma(sigma), 2);
      sum += energy(sigma) * std::exp(-(dx * dx + dy * dy) / (2 * variance)) / (2 * kPi * variance);
    }
    return sum * path.core_share(dx, dy);
  }

  /// Spreads a plane at half size.
  Grid<double> spread(const Pyramid& pyramid, Size size, const ForEachRow& for_each_row) const {
    return Grid<double>::of(size, for_each_row, [&](int x, int y) {
      double sum = 0;
      for (const double sigma : sigmas)
        sum += energy(sigma) * pyramid.sample({1.0 * x, 1.0 * y}, sigma, 0);
      return sum;
    });
  }

  const LightPath& path;
  std::vector<double> sigmas;
};

struct Node {
  std::vector<double> taps;  ///< The core, less the wings that it replaces, a row at a time.
  double sigma = 0;
};

Node find_node(const Frame& frame, const Wings& wings, int x, int y, double gain,
               double wing_gain) {
  const int radius = wings.path.core_radius;
  const int side = 2 * radius + 1;
  const Grid<double> core = psf_core(frame, wings.path, x * kSpacing, y * kSpacing, gain);
  double outer = 0;
  for (const double sigma : wings.sigmas) outer += wings.energy(sigma);
  Node node;
  for (int tap = 0; tap < side * side; ++tap) {
    node.taps.push_back(-wing_gain * wings.covered(tap % side - radius, tap / side - radius));
    outer -= wings.covered(tap % side - radius, tap / side - radius);
  }
  for (int tap = 0; tap < side * side; ++tap) {
    const int dx = tap % side - radius;
    const int dy = tap / side - radius;
    const double light = core.at(dx + radius, dy + radius);
    node.taps[tap] += light * (1 - wing_gain * outer);
    node.sigma += light * (dx * dx + dy * dy) / 2;
  }
  node.sigma = std::sqrt(node.sigma);
  return node;
}

Pyramid halved_pyramid(const Frame& frame, const Grid<double>& plane, Size half,
                       const ForEachRow& for_each_row) {
  const auto mean = [&](int x, int y) {
    return (plane.at(2 * x, 2 * y) + plane.at(2 * x + 1, 2 * y) + plane.at(2 * x, 2 * y + 1) +
            plane.at(2 * x + 1, 2 * y + 1)) /
           4;
  };
  return {frame, Grid<double>::of(half, for_each_row, mean), 2, Edge::kMirror, true};
}

double light_from_cores(const Grid<double>& plane, const Grid<Node>& nodes, int radius, int x,
                        int y) {
  const Size size = plane.size();
  double sum = 0;
  for (int row = std::max(y - radius, 0); row < std::min(y + radius + 1, size.height); ++row) {
    for (int column = std::max(x - radius, 0); column < std::min(x + radius + 1, size.width);
         ++column) {
      const int tap = (y - row + radius) * (2 * radius + 1) + x - column + radius;
      sum += plane.at(column, row) *
             between_nodes(column, row, [&](int i, int j) { return nodes.at(i, j).taps[tap]; });
    }
  }
  return sum;
}

}  // namespace

Scattered scatter(const Frame& frame, const std::vector<Grid<double>>& planes,
                  const Grid<double>& gains, const ForEachRow& for_each_row) {
  const LightPath& path = frame.air.light_path.value();
  const Size size = frame.canvas.size;
  const Size half{(size.width + 1) / 2, (size.height + 1) / 2};
  const auto wing_gain = [&](int x, int y) { return path.wing_gain(gains.at(x, y)); };
  const Wings wings(path, halved_pyramid(frame, planes.front(), half, for_each_row));
  const auto nodes = Grid<Node>::of(gains.size(), for_each_row, [&](int x, int y) {
    return find_node(frame, wings, x, y, gains.at(x, y), wing_gain(x, y));
  });

  Scattered scattered{.sigmas = Grid<double>::of(size, for_each_row, [&](int x, int y) {
                        return between_nodes(x, y,
                                             [&](int i, int j) { return nodes.at(i, j).sigma; });
                      })};
  for (const Grid<double>& plane : planes) {
    const Grid<double> spread =
        wings.spread(halved_pyramid(frame, plane, half, for_each_row), half, for_each_row);
    scattered.wings.push_back(Grid<double>::of(size, for_each_row, [&](int x, int y) {
      return upsampled(spread, x, y) * between_nodes(x, y, wing_gain);
    }));
    scattered.cores.push_back(Grid<double>::of(size, for_each_row, [&](int x, int y) {
      return light_from_cores(plane, nodes, path.core_radius, x, y);
    }));
  }
  return scattered;
}

}  // namespace hazegen::reference
