#include "kernels/noise.h"

#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/noise.cpp"
#include <hwy/foreach_target.h>

#include "kernels/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

void interpolate_line(const float* hashes, Axis axis, int width, float* line) {
  for (int x = 0; x < width; x += kLanes) {
    const Float position = along(axis, x);
    const Float cell = floor(position);
    const Lookup corner(to_int(cell));
    store(mix(corner(hashes), corner(hashes + 1), ease(position - cell)) - 0.5f, line + x);
  }
}

void sum_terms(std::span<const NoiseRows::Term> terms, int width, float* sum) {
  // Four vectors at a time share each term's pointer and weight.
  constexpr int kGroup = 4;
  for (int x = 0; x < width; x += kGroup * kLanes) {
    Float totals[kGroup] = {0.0f, 0.0f, 0.0f, 0.0f};
    for (const auto [line, weight] : terms) {
      for (int i = 0; i < kGroup; ++i) totals[i] += load(line + x + i * kLanes) * weight;
    }
    for (int i = 0; i < kGroup; ++i) store(totals[i], sum + x + i * kLanes);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

extern const Kernel<void(const float*, Axis, int, float*)> interpolate_line;
extern const Kernel<void(std::span<const NoiseRows::Term>, int, float*)> sum_terms;

NoiseLayer NoiseLayer::octave(int index) const {
  const double frequency = std::pow(kFbmLacunarity, index);
  return {x * frequency, y * frequency, std::ldexp(amplitude, -1 - index), seed};
}

NoiseRows::NoiseRows(Target target, const std::vector<NoiseLayer>& layers, int width)
    : target_(target), width_(width), hashes_(0), sum_(width) {
  int most_cells = 0;
  for (const NoiseLayer& shape : layers) {
    const double first_cell = std::floor(shape.x.first);
    const Axis x = shape.x + -first_cell;
    LatticePoint origin = seed_origin(shape.seed);
    origin.x += static_cast<std::int64_t>(first_cell);
    const int cells = static_cast<int>(x.at(round_up(width, kMaxLanes))) + 3;
    layers_.push_back({shape, origin, x, cells, {Row(width), Row(width)}});
    most_cells = std::max(most_cells, cells);
  }
  hashes_ = Row(most_cells);
  terms_.reserve(2 * layers.size());
}

const float* NoiseRows::line(Layer& layer, std::int64_t lattice_row) {
  const size_t slot = lattice_row & 1;
  if (layer.held[slot] != lattice_row) {
    layer.held[slot] = lattice_row;
    const LatticePoint first{layer.origin.x, layer.origin.y + lattice_row};
    hash_lattice(target_, first, layer.cells, hashes_);
    interpolate_line(target_, hashes_, layer.x, width_, layer.lines[slot]);
  }
  return layer.lines[slot];
}

const float* NoiseRows::row(int y) {
  terms_.clear();
  for (Layer& layer : layers_) {
    const double position = layer.shape.y.at(y);
    const double cell = std::floor(position);
    const double t = position - cell;
    const double upper = layer.shape.amplitude * t * t * (3 - 2 * t);
    const auto below = static_cast<std::int64_t>(cell);
    terms_.push_back({line(layer, below), static_cast<float>(layer.shape.amplitude - upper)});
    terms_.push_back({line(layer, below + 1), static_cast<float>(upper)});
  }
  sum_terms(target_, terms_, width_, sum_);
  return sum_;
}

}  // namespace hazegen

HAZEGEN_EXPORT(interpolate_line)
HAZEGEN_EXPORT(sum_terms)
#endif
