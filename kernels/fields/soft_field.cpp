// The field is found at the nodes of a coarse grid, at each instant of the exposure. Box filters
// over the nodes give its moments over the lens, and cubics take those to the pixels.
#include "kernels/fields/soft_field.h"

#include <climits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/fields/soft_field.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/interpolation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// What is averaged. Once it has been, the square of the displacement gives way to its spread.
enum Channel { kDx, kDy, kSquare, kSoftness, kTint, kChannels, kSigma = kSquare };

struct Channels {
  explicit Channels(int width) : rows{Row(width), Row(width), Row(width), Row(width), Row(width)} {}

  std::array<Row, kChannels> rows;
  int held = INT_MIN;  ///< The row of nodes that this is for.
};

/// The latest few rows of something, by their number.
class Ring {
 public:
  Ring(size_t size, int width) {
    while (slots_.size() < size) slots_.emplace_back(width);
  }

  template <class Fill>
  const Channels& get(int row, const Fill& fill) {
    const auto size = static_cast<int>(slots_.size());
    Channels& slot = slots_[(row % size + size) % size];
    if (std::exchange(slot.held, row) != row) fill(row, slot);
    return slot;
  }

 private:
  std::vector<Channels> slots_;
};

class SoftField : public Field {
 public:
  SoftField(Haze field, const Bundle& rays, const FramePlan& plan, Columns columns, Band band,
            bool wants_softness)
      : step_down_(rays.step_down),
        across_(rays.across.begin(), rays.across.end()),
        down_(rays.down.begin(), rays.down.end()),
        width_(columns.count),
        node_of_column_{columns.first / rays.step - std::floor(columns.first / rays.step),
                        1 / rays.step},
        nodes_(static_cast<int>(node_of_column_.at(round_up(width_, kMaxLanes))) + 5),
        wide_(nodes_ + static_cast<int>(across_.size()) - 1),
        ray_(wide_),
        sums_(wide_),
        boxed_(down_.size(), nodes_),
        lines_(4, width_) {
    // A cubic reads a node before its own and two after.
    const int before = 1 + static_cast<int>(across_.size() / 2);
    const int above = 1 + static_cast<int>(down_.size() / 2);
    const Grid all{0,
                   {plan.u().first, plan.u().step * rays.step},
                   {plan.v().first, plan.v().step * step_down_}};
    const Grid grid = all.from(static_cast<int>(columns.first / rays.step) - before, wide_);
    const Band rows{node_above(band.first) - above, node_above(band.last - 1) + above + 2};
    for (const double delay : rays.delays) {
      instants_.push_back(make_field(field, plan.on(grid, delay), rows));
    }

    const Outputs has = instants_.front()->outputs();
    outputs_ = {has.vertical, true, has.softness && wants_softness, false, has.tint};
    for (const auto& [channel, is_used] : {std::pair{kDx, true},
                                           {kDy, has.vertical},
                                           {kSquare, true},
                                           {kSoftness, outputs_.softness},
                                           {kTint, has.tint}}) {
      if (is_used) used_.push_back(channel);
    }
  }

  Outputs outputs() const override { return outputs_; }

  void row(int y, float gain, FieldRow out) override {
    const int node = node_above(y);
    const Channels* lines[4];
    for (int i = 0; i < 4; ++i) {
      lines[i] =
          &lines_.get(node + i - 1, [&](int row, const Channels& line) { widen(row, line); });
    }
    const Weights<4> weights(static_cast<float>(y / step_down_ - node));
    const auto interpolate = [&](Channel channel, float factor, float* values,
                                 auto limit) HWY_ATTR {
      if (!values) return;
      const float* const rows[4] = {lines[0]->rows[channel], lines[1]->rows[channel],
                                    lines[2]->rows[channel], lines[3]->rows[channel]};
      Weights<4> scaled = weights;
      for (Float& weight : scaled.of) weight *= factor;
      for (int x = 0, width = width_; x < width; x += kLanes) {
        store(limit(scaled.weigh(
                  {load(rows[0] + x), load(rows[1] + x), load(rows[2] + x), load(rows[3] + x)})),
              values + x);
      }
    };
    const auto as_it_is = [](Float value) HWY_ATTR { return value; };
    const auto fraction = [](Float value) HWY_ATTR { return saturate(value); };
    interpolate(kDx, gain, out.dx, as_it_is);
    interpolate(kDy, gain, out.dy, as_it_is);
    interpolate(kSigma, gain, out.sigma, [](Float value) HWY_ATTR { return max(value, 0.0f); });
    interpolate(kSoftness, 1, out.softness, fraction);
    interpolate(kTint, 1, out.tint, fraction);
  }

 private:
  int node_above(int y) const { return static_cast<int>(y / step_down_); }

  /// A row of nodes, averaged over the exposure and across the lens.
  void box_across(int row, const Channels& out) {
    const auto& ray = ray_.rows;
    const auto row_if = [&](bool wanted, Channel channel) -> float* {
      return wanted ? static_cast<float*>(ray[channel]) : nullptr;
    };
    const float share = 1 / static_cast<float>(instants_.size());
    for (const auto& instant : instants_) {
      instant->row(row, 1,
                   {.dx = ray[kDx],
                    .dy = row_if(outputs_.vertical, kDy),
                    .softness = row_if(outputs_.softness, kSoftness),
                    .tint = row_if(outputs_.tint, kTint)});
      for (int x = 0; x < wide_; x += kLanes) {
        const Vec2 offset{load(ray[kDx] + x), load(ray[kDy] + x)};
        store(dot(offset, offset), ray[kSquare] + x);
      }
      const bool is_first = &instant == instants_.data();
      for (const Channel channel : used_) {
        const float* const values = ray[channel];
        float* const sums = sums_.rows[channel];
        for (int x = 0, wide = wide_; x < wide; x += kLanes) {
          store(fma(load(values + x), share, is_first ? 0.0f : load(sums + x)), sums + x);
        }
      }
    }
    for (const Channel channel : used_) {
      const float* const sums = sums_.rows[channel];
      box(
          across_, [sums](size_t tap) { return sums + tap; }, out.rows[channel]);
    }
  }

  /// All the weights but the two at the ends are the same.
  template <class RowOfTap>
  HWY_INLINE void box(const std::vector<float>& weights, const RowOfTap& row_of, float* out) const {
    const size_t last = weights.size() - 1;
    const float end = weights[0];
    const float middle = weights[1];
    for (int x = 0, nodes = nodes_; x < nodes; x += kLanes) {
      Float inside = load(row_of(1) + x);
      for (size_t tap = 2; tap < last; ++tap) inside += load(row_of(tap) + x);
      store(fma(load(row_of(0) + x) + load(row_of(last) + x), end, inside * middle), out + x);
    }
  }

  /// The moments at a row of nodes, interpolated to every column.
  void widen(int row, const Channels& line) {
    std::array<const Channels*, Bundle::kMostWeights> taps{};
    for (size_t i = 0; i < down_.size(); ++i) {
      taps[i] = &boxed_.get(row + static_cast<int>(i) - static_cast<int>(down_.size() / 2),
                            [&](int tap, const Channels& out) { box_across(tap, out); });
    }
    const auto& means = sums_.rows;
    for (const Channel channel : used_) {
      box(
          down_, [&](size_t tap) -> const float* { return taps[tap]->rows[channel]; },
          means[channel]);
    }
    for (int x = 0; x < nodes_; x += kLanes) {
      const Vec2 mean{load(means[kDx] + x), load(means[kDy] + x)};
      const Float variance = (load(means[kSquare] + x) - dot(mean, mean)) * 0.5f;
      store(sqrt(max(variance, 0.0f)), means[kSigma] + x);
    }

    Walk walk(node_of_column_);
    for (int x = 0; x < width_; x += kLanes) {
      const Float position = walk.next();
      const Lookup node(to_int(floor(position)));
      const Weights<4> weights(fract(position));
      for (const Channel channel : used_) {
        const float* const at = means[channel];
        store(weights.weigh({node(at), node(at + 1), node(at + 2), node(at + 3)}),
              line.rows[channel] + x);
      }
    }
  }

  double step_down_;
  std::vector<float> across_;
  std::vector<float> down_;
  int width_;
  Axis node_of_column_;  ///< From the second node.
  int nodes_;            ///< That the cubics read.
  int wide_;             ///< That the box reads.
  std::vector<std::unique_ptr<Field>> instants_;
  Outputs outputs_;
  std::vector<Channel> used_;
  Channels ray_;
  Channels sums_;
  Ring boxed_;
  Ring lines_;
};

}  // namespace

std::unique_ptr<Field> make_soft_field(Haze field, const Bundle& rays, const FramePlan& plan,
                                       Columns columns, Band band, bool wants_softness) {
  return std::make_unique<SoftField>(field, rays, plan, columns, band, wants_softness);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(make_soft_field)
#endif
