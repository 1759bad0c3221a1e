#include "reference/layer.h"

#include "reference/fields/fields.h"
#include "reference/pixels.h"

namespace hazegen::reference {
namespace {

Rays one_ray(const Frame& frame, Haze field, double column, double row) {
  constexpr std::array kFields{
#define HAZEGEN_FIELD(enumerator, name, kernel, reference, detail) reference,
#include "hazegen/registry.inc"
  };
  // Haze starts with none, which is not registered.
  const FieldValue value =
      kFields[static_cast<size_t>(field) - 1](frame, frame.anchored_uv(column, row));
  const bool has_own_strength = field == Haze::kPlume || field == Haze::kAtmosphere;
  const double strength = has_own_strength ? 1 : frame.params.haze.strength;
  const double pixels = strength * frame.params.anchor.scale * frame.canvas.size.width;
  return {Vec2{value.offset.x, -value.offset.y * frame.canvas.pixel_aspect} * pixels, 0,
          value.softness, value.crest, value.tint};
}

/// A weighted sum of rays.
struct Moments {
  Rays first{.softness = 0};
  double square = 0;

  void add(const Rays& rays, double weight, double its_square = 0) {
    first.mean = first.mean + rays.mean * weight;
    first.sigma += rays.sigma * weight;
    first.softness += rays.softness * weight;
    first.tint += rays.tint * weight;
    square += its_square * weight;
  }
};

double squared(Vec2 v) { return v.x * v.x + v.y * v.y; }

/// The bundle's mean and spread at each node, from the one before the first pixel's.
Grid<Rays> trace_nodes(const Frame& frame, Haze field, const Bundle& bundle,
                       const ForEachRow& for_each_row) {
  const auto [width, height] = frame.canvas.size;
  const Size nodes{static_cast<int>(width / bundle.step) + 4,
                   static_cast<int>(height / bundle.step_down) + 4};
  const Size box{static_cast<int>(bundle.across.size()), static_cast<int>(bundle.down.size())};
  const Size before{1 + box.width / 2, 1 + box.height / 2};
  const auto exposed = Grid<Moments>::of(
      {nodes.width + box.width - 1, nodes.height + box.height - 1}, for_each_row,
      [&](int x, int y) {
        Moments sum;
        for (const double delay : bundle.delays) {
          Frame then = frame;
          then.delay = delay;
          const Rays ray = one_ray(then, field, (x - before.width) * bundle.step,
                                   (y - before.height) * bundle.step_down);
          sum.add(ray, 1 / static_cast<double>(bundle.delays.size()), squared(ray.mean));
        }
        return sum;
      });
  return Grid<Rays>::of(nodes, for_each_row, [&](int x, int y) {
    Moments sum;
    for (int j = 0; j < box.height; ++j) {
      for (int i = 0; i < box.width; ++i) {
        const Moments& node = exposed.at(x + i, y + j);
        sum.add(node.first, bundle.across[i] * bundle.down[j], node.square);
      }
    }
    sum.first.sigma = std::sqrt(std::max(sum.square - squared(sum.first.mean), 0.0) / 2);
    return sum.first;
  });
}

}  // namespace

Grid<Rays> trace_layer(const Frame& frame, Haze field, const Bundle& bundle,
                       const ForEachRow& for_each_row) {
  if (field == Haze::kNone) return Grid<Rays>(frame.canvas.size);
  if (bundle.is_one_ray()) {
    return Grid<Rays>::of(frame.canvas.size, for_each_row,
                          [&](int x, int y) { return one_ray(frame, field, x, y); });
  }
  const Grid<Rays> nodes = trace_nodes(frame, field, bundle, for_each_row);
  return Grid<Rays>::of(frame.canvas.size, for_each_row, [&](int x, int y) {
    Moments sum;
    for_each_tap({x / bundle.step + 1, y / bundle.step_down + 1}, Filter::kCubic, Filter::kCubic,
                 [&](std::int64_t i, std::int64_t j, double weight) {
                   sum.add(nodes.at(static_cast<int>(i), static_cast<int>(j)), weight);
                 });
    const Rays& rays = sum.first;
    const double spread = std::max(rays.sigma, 0.0);
    return Rays{rays.mean, spread * bundle.round_gain, saturate(rays.softness),
                0,         saturate(rays.tint),        spread * bundle.sideways_gain};
  });
}

}  // namespace hazegen::reference
