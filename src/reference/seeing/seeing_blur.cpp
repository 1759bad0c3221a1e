#include "reference/seeing/seeing_blur.h"

#include <cstring>
#include <utility>

#include "reference/flow.h"
#include "reference/phase.h"
#include "reference/pixels.h"
#include "reference/pyramid.h"
#include "reference/seeing/linear_light.h"
#include "reference/seeing/psf.h"
#include "reference/warp.h"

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

/// The mask with some of the mattes left out.
double mask_with(const Frame& frame, const InputPictures& inputs, int x, int y) {
  return mask_at({frame.moment, frame.params, frame.air, frame.canvas, inputs},
                 std::min(x, frame.canvas.size.width - 1),
                 std::min(y, frame.canvas.size.height - 1));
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

/// Shot and read noise, as one normal deviate.
double sensor_noise(const Frame& frame, int x, int y, int colour, double signal) {
  const AtmosphereParams& camera = frame.params.atmosphere;
  const double variance = (camera.full_well > 0 ? std::max(signal, 0.0) / camera.full_well : 0) +
                          camera.read_noise * camera.read_noise;
  const std::uint32_t exposure =
      scrambled(scrambled(~frame.params.world.seed) + exposure_number(frame.moment));
  const std::uint32_t row = scrambled(exposure + 3 * y + colour);
  const std::uint32_t first = scrambled(row + x);
  return std::sqrt(-2 * std::log(((first >> 8) + 1) * 0x1p-24) * variance) *
         std::sin(2 * kPi * (scrambled(first ^ row) >> 8) * 0x1p-24);
}

void add_to_sigma(const ImageView& map, int x, int y, double more) {
  std::byte* const sample = map.channels[0].row(y) + x * map.channels[0].sample_stride;
  float sigma = 0;
  std::memcpy(&sigma, sample, sizeof sigma);
  sigma = static_cast<float>(std::hypot(sigma, more));
  std::memcpy(sample, &sigma, sizeof sigma);
}

/// The least mask among the pixels that a node has a share in.
double least_mask(const Frame& frame, const InputPictures& inputs, int column, int row) {
  double least = 1;
  for (int y = std::max((row - 1) * kSpacing + 1, 0); y < (row + 1) * kSpacing; ++y) {
    for (int x = std::max((column - 1) * kSpacing + 1, 0); x < (column + 1) * kSpacing; ++x) {
      least = std::min(least, mask_with(frame, inputs, x, y));
    }
  }
  return least;
}

Grid<Light> tilted_light(const Frame& frame, const Picture& clean, const Grid<Flow>& flows,
                         const ForEachRow& for_each_row) {
  const Canvas canvas{clean.size, LightPath::format_of_light(clean.format),
                      frame.canvas.pixel_aspect};
  const Picture linear = Picture::allocate(canvas.size, canvas.format);
  for_each_row(canvas.size.height, [&](int y) {
    for (int x = 0; x < canvas.size.width; ++x) {
      const Light light = light_at(clean, frame.params.atmosphere.transfer, x, y);
      for (int plane = 0; plane < canvas.format.planes(); ++plane)
        set_level(linear, plane, x, y, light[plane]);
    }
  });
  const Picture tilted = Picture::allocate(canvas.size, canvas.format);
  warp({frame.moment, frame.params, frame.air, canvas, frame.inputs}, linear, flows, tilted,
       for_each_row);
  return Grid<Light>::of(canvas.size, for_each_row, [&](int x, int y) {
    Light light{};
    for (int plane = 0; plane < canvas.format.planes(); ++plane)
      light[plane] = level(tilted, plane, x, y);
    return light;
  });
}

}  // namespace

void see_through_air(const Frame& frame, const Picture& clean, const Grid<Flow>& flows,
                     const Picture& out, const ImageView& blur_map,
                     const ForEachRow& for_each_row) {
  const LightPath& path = frame.air.light_path.value();
  const Size size = clean.size;
  const Size half{(size.width + 1) / 2, (size.height + 1) / 2};
  const Size nodes_size{(size.width - 1) / kSpacing + 2, (size.height - 1) / kSpacing + 2};
  const int planes = clean.format.planes();
  const int colours = clean.format.colour_planes();

  // The depth shortens the path, but a near subject is still blurred by the lens.
  InputPictures for_phase = frame.inputs;
  for_phase.holdout = nullptr;
  const InputPictures for_mix{
      .image = &clean, .mask = frame.inputs.mask, .holdout = frame.inputs.holdout};
  const auto gains = Grid<double>::of(
      nodes_size, for_each_row, [&](int x, int y) { return least_mask(frame, for_phase, x, y); });
  const auto wing_gain = [&](int x, int y) { return path.wing_gain(gains.at(x, y)); };
  const auto masks = Grid<double>::of(
      size, for_each_row, [&](int x, int y) { return mask_with(frame, for_mix, x, y); });
  const Grid<Light> light = tilted_light(frame, clean, flows, for_each_row);
  // After the picture's planes comes the weight, which is 0 in a holdout.
  const auto sent = [&](int plane, int x, int y) {
    const double weight =
        frame.inputs.holdout ? openness(matte_value(*frame.inputs.holdout, x, y)) : 1;
    return weight * (plane == planes ? 1 : light.at(x, y)[plane]);
  };

  std::vector<Pyramid> pyramids;
  for (int plane = 0; plane <= planes; ++plane) {
    const auto halved = [&](int x, int y) {
      double sum = 0;
      for (const int row : {2 * y, std::min(2 * y + 1, size.height - 1)}) {
        for (const int column : {2 * x, std::min(2 * x + 1, size.width - 1)}) {
          sum += sent(plane, column, row) / 4;
        }
      }
      return sum;
    };
    pyramids.emplace_back(frame, Grid<double>::of(half, for_each_row, halved), 2, Edge::kMirror,
                          true);
  }
  const Wings wings(path, pyramids.front());
  std::vector<Grid<double>> spread;
  for (const Pyramid& pyramid : pyramids)
    spread.push_back(wings.spread(pyramid, half, for_each_row));
  const auto nodes = Grid<Node>::of(nodes_size, for_each_row, [&](int x, int y) {
    return find_node(frame, wings, x, y, gains.at(x, y), wing_gain(x, y));
  });

  const auto received = [&](int plane, int x, int y) {
    double sum = 0;
    for_each_tap({x / 2.0 - 0.25, y / 2.0 - 0.25}, Filter::kLinear, Filter::kLinear,
                 [&](std::int64_t i, std::int64_t j, double weight) {
                   sum += weight *
                          std::as_const(spread[plane]).at(static_cast<int>(i), static_cast<int>(j));
                 });
    const double glow = sum *= between_nodes(x, y, wing_gain);
    const int radius = path.core_radius;
    for (int row = std::max(y - radius, 0); row < std::min(y + radius + 1, size.height); ++row) {
      for (int column = std::max(x - radius, 0); column < std::min(x + radius + 1, size.width);
           ++column) {
        const int tap = (y - row + radius) * (2 * radius + 1) + x - column + radius;
        sum += sent(plane, column, row) *
               between_nodes(column, row, [&](int i, int j) { return nodes.at(i, j).taps[tap]; });
      }
    }
    // The tilt's cubic rings below 0 around a highlight, which would leave holes in its glow.
    return plane == planes || glow < 0 ? sum : std::max(sum, 0.45 * glow);
  };
  const auto blurred = Grid<Light>::of(size, for_each_row, [&](int x, int y) {
    const double mask = masks.at(x, y);
    const double weight = received(planes, x, y);
    Light result = light.at(x, y);
    for (int plane = 0; plane < planes; ++plane) {
      const double own = result[plane];
      const double change = (received(plane, x, y) - own * weight) / std::max(weight, 0.05);
      result[plane] = own + mask * change;
    }
    for (int colour = 0; colour < colours; ++colour) {
      result[colour] += sensor_noise(frame, x, y, colour, result[colour]) * mask *
                        (clean.format.alpha ? result[colours] : 1);
    }
    if (!blur_map.empty()) {
      add_to_sigma(blur_map, x, y,
                   mask * between_nodes(x, y, [&](int i, int j) { return nodes.at(i, j).sigma; }));
    }
    return result;
  });
  copy_rows(clean, out, 0, size.height);
  write_light(blurred, masks, frame.params.atmosphere.transfer, out);
}

}  // namespace hazegen::reference
