#include "kernels/noise/noise.h"

#include <span>

#include "core/maths.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/noise/noise.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

void interpolate_line(const float* hashes, Axis axis, float amplitude, int width, float* line) {
  Walk walk(axis);
  for (int x = 0; x < width; x += kLanes) {
    const Float position = walk.next();
    const Float cell = floor(position);
    const Float value = Lookup(to_int(cell), 1).between(hashes, ease(position - cell));
    store(fma(value, amplitude, -0.5f * amplitude), line + x);
  }
}

namespace {

template <int kRun>
void sum_rows(std::span<const NoiseRows::Term> terms, int width, float* sums) {
  // Two vectors at a time share each term's pointers and weights.
  constexpr int kGroup = 2;
  const int stride = round_up(width, kRowAlignment);
  for (int x = 0; x < width; x += kGroup * kLanes) {
    Float base[kGroup] = {0.0f, 0.0f};
    Float rise[kRun][kGroup];
    for (auto& row : rise) row[0] = row[1] = 0.0f;
    for (const NoiseRows::Term& term : terms) {
      for (int i = 0; i < kGroup; ++i) {
        const Float lower = load(term.lower + x + i * kLanes);
        const Float step = load(term.upper + x + i * kLanes) - lower;
        base[i] += lower;
        for (int row = 0; row < kRun; ++row) rise[row][i] += step * term.rises[row];
      }
    }
    for (int row = 0; row < kRun; ++row) {
      for (int i = 0; i < kGroup; ++i)
        store(base[i] + rise[row][i], sums + row * stride + x + i * kLanes);
    }
  }
}

}  // namespace

void sum_terms(std::span<const NoiseRows::Term> terms, int run, int width, float* sums) {
  constexpr std::array kByRun{sum_rows<1>, sum_rows<2>, sum_rows<3>, sum_rows<4>};
  static_assert(kByRun.size() == NoiseRows::kLongestRun);
  kByRun[run - 1](terms, width, sums);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

extern const Kernel<void(const float*, Axis, float, int, float*)> interpolate_line;
extern const Kernel<void(std::span<const NoiseRows::Term>, int, int, float*)> sum_terms;

NoiseLayer NoiseLayer::octave(int index) const {
  const double frequency = std::pow(kFbmLacunarity, index);
  return {x * frequency, y * frequency, std::ldexp(amplitude, -1 - index), seed};
}

NoiseRows::NoiseRows(Target target, const std::vector<NoiseLayer>& layers, int width)
    : target_(target),
      width_(width),
      hashes_(0),
      sums_(kLongestRun * round_up(width, kRowAlignment)) {
  int most_cells = 0;
  for (const NoiseLayer& shape : layers) {
    const double first_cell = std::floor(shape.x.first);
    const Axis x = shape.x + -first_cell;
    const int cells = static_cast<int>(x.at(round_up(width, kMaxLanes))) + 3;
    layers_.push_back(
        {shape, static_cast<std::int64_t>(first_cell), x, cells, {Row(width), Row(width)}});
    most_cells = std::max(most_cells, cells);
  }
  hashes_ = Row(most_cells);
  terms_.reserve(layers.size());
}

void NoiseRows::hash_row(const Layer& layer, std::int64_t lattice_row) {
  const LatticePoint origin = seed_origin(layer.shape.seed);
  const LatticePeriod& period = layer.shape.period;
  for (int done = 0; done < layer.cells;) {
    const LatticePoint first = wrap({layer.first_cell + done, lattice_row}, period);
    int count = layer.cells - done;
    if (period.repeats()) count = std::min(count, static_cast<int>(period.columns - first.x));
    hash_lattice(target_, LatticePoint{origin.x + first.x, origin.y + first.y}, count,
                 hashes_ + done);
    done += count;
  }
}

const float* NoiseRows::line(Layer& layer, std::int64_t lattice_row) {
  const size_t slot = lattice_row & 1;
  if (layer.held[slot] != lattice_row) {
    layer.held[slot] = lattice_row;
    hash_row(layer, lattice_row);
    interpolate_line(target_, hashes_, layer.x, static_cast<float>(layer.shape.amplitude), width_,
                     layer.lines[slot]);
  }
  return layer.lines[slot];
}

void NoiseRows::sum_run(int first_row) {
  first_row_ = first_row;
  run_ = kLongestRun;
  terms_.clear();
  for (Layer& layer : layers_) {
    const double cell = std::floor(layer.shape.y.at(first_row));
    const auto below = static_cast<std::int64_t>(cell);
    Term& term = terms_.emplace_back(Term{line(layer, below), line(layer, below + 1)});
    for (int i = 0; i < run_; ++i) {
      const double t = layer.shape.y.at(first_row + i) - cell;
      if (i > 0 && (t < 0 || t >= 1)) run_ = i;
      term.rises[i] = static_cast<float>(smoothstep(0, 1, t));
    }
  }
  sum_terms(target_, terms_, run_, width_, sums_);
}

const float* NoiseRows::row(int y) {
  if (y < first_row_ || y >= first_row_ + run_) sum_run(y);
  return sums_ + (y - first_row_) * round_up(width_, kRowAlignment);
}

}  // namespace hazegen

HAZEGEN_EXPORT(interpolate_line)
HAZEGEN_EXPORT(sum_terms)
#endif
