#include "reference/seeing/seeing_blur.h"

#include <cstring>

#include "reference/flow.h"
#include "reference/phase.h"
#include "reference/pixels.h"
#include "reference/seeing/linear_light.h"
#include "reference/seeing/scatter.h"
#include "reference/warp.h"

namespace hazegen::reference {
namespace {

/// The mask with some of the mattes left out.
double mask_with(const Frame& frame, const InputPictures& inputs, int x, int y) {
  return mask_at({frame.moment, frame.params, frame.air, frame.canvas, inputs},
                 std::min(x, frame.canvas.size.width - 1),
                 std::min(y, frame.canvas.size.height - 1));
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

/// The tilt's cubic rings below 0 around a highlight, which would leave holes in its glow.
double without_holes(double core, double wings) {
  return wings < 0 ? core + wings : std::max(core + wings, 0.45 * wings);
}

void add_to_sigma(const ImageView& map, int x, int y, double more) {
  std::byte* const sample = map.channels[0].row(y) + x * map.channels[0].sample_stride;
  float sigma = 0;
  std::memcpy(&sigma, sample, sizeof sigma);
  sigma = static_cast<float>(std::hypot(sigma, more));
  std::memcpy(sample, &sigma, sizeof sigma);
}

/// The least mask among the pixels that are interpolated from a node.
double least_mask(const Frame& frame, const InputPictures& inputs, int column, int row) {
  constexpr int kStep = LightPath::kNodeSpacing;
  double least = 1;
  for (int y = std::max((row - 1) * kStep + 1, 0); y < (row + 1) * kStep; ++y) {
    for (int x = std::max((column - 1) * kStep + 1, 0); x < (column + 1) * kStep; ++x) {
      least = std::min(least, mask_with(frame, inputs, x, y));
    }
  }
  return least;
}

Grid<Light> tilted_light(const Frame& frame, const Picture& clean, const Grid<Flow>& flows,
                         const ForEachRow& for_each_row) {
  const Canvas canvas{clean.size, LightPath::format_of_light(clean.format),
                      frame.canvas.pixel_aspect};
  const auto light_of = [&](const Picture& picture) {
    Picture linear = Picture::allocate(picture.size, canvas.format);
    for_each_row(picture.size.height, [&](int y) {
      for (int x = 0; x < picture.size.width; ++x) {
        const Light light = light_at(picture, frame.params.atmosphere.transfer, x, y);
        for (int plane = 0; plane < canvas.format.planes(); ++plane)
          set_level(linear, plane, x, y, light[plane]);
      }
    });
    return linear;
  };
  Frame in_light{frame.moment, frame.params, frame.air, canvas, frame.inputs};
  MirageScene mirage;
  if (frame.mirage) {
    mirage = {.backdrop = light_of(frame.mirage->backdrop), .top = frame.mirage->top};
    in_light.mirage = &mirage;
  }
  const Picture tilted = Picture::allocate(canvas.size, canvas.format);
  warp(in_light, light_of(clean), flows, tilted, for_each_row);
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
  const Size size = clean.size;
  const Size nodes_size{(size.width - 1) / LightPath::kNodeSpacing + 2,
                        (size.height - 1) / LightPath::kNodeSpacing + 2};
  const int planes = clean.format.planes();
  const int colours = clean.format.colour_planes();

  // The depth shortens the path, but a near subject is still blurred by the lens.
  InputPictures for_phase = frame.inputs;
  for_phase.holdout = nullptr;
  const InputPictures for_mix{
      .image = &clean, .mask = frame.inputs.mask, .holdout = frame.inputs.holdout};
  const auto gains = Grid<double>::of(
      nodes_size, for_each_row, [&](int x, int y) { return least_mask(frame, for_phase, x, y); });
  const auto masks = Grid<double>::of(
      size, for_each_row, [&](int x, int y) { return mask_with(frame, for_mix, x, y); });
  const Grid<Light> light = tilted_light(frame, clean, flows, for_each_row);
  // After the picture's planes comes the weight, which is 0 in a holdout.
  std::vector<Grid<double>> sent;
  while (std::ssize(sent) <= planes) {
    sent.push_back(Grid<double>::of(size, for_each_row, [&](int x, int y) {
      const Picture* const holdout = frame.inputs.holdout;
      return (holdout ? openness(matte_value(*holdout, x, y)) : 1) *
             (std::ssize(sent) == planes ? 1 : light.at(x, y)[sent.size()]);
    }));
  }
  const Scattered scattered = scatter(frame, sent, gains, for_each_row);

  const auto blurred = Grid<Light>::of(size, for_each_row, [&](int x, int y) {
    const double mask = masks.at(x, y);
    const double weight = scattered.cores.back().at(x, y) + scattered.wings.back().at(x, y);
    Light result = light.at(x, y);
    for (int plane = 0; plane < planes; ++plane) {
      const double received =
          without_holes(scattered.cores[plane].at(x, y), scattered.wings[plane].at(x, y));
      result[plane] += mask * (received - result[plane] * weight) / std::max(weight, 0.05);
    }
    for (int colour = 0; colour < colours; ++colour) {
      result[colour] += sensor_noise(frame, x, y, colour, result[colour]) * mask *
                        (clean.format.alpha ? result[colours] : 1);
    }
    if (!blur_map.empty()) add_to_sigma(blur_map, x, y, mask * scattered.sigmas.at(x, y));
    return result;
  });
  copy_rows(clean, out, 0, size.height);
  write_light(blurred, masks, frame.params.atmosphere.transfer, out);
}

}  // namespace hazegen::reference
