// The field is found at the nodes of a coarse grid, at each instant of the exposure. Box filters
// over the nodes give its moments over the lens, and cubics take those to the pixels.
#include "kernels/fields/soft_field.h"

#include <climits>

#include "core/maths.h"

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
    Channels& slot = slots_[floor_mod(row, std::ssize(slots_))];
    if (std::exchange(slot.held, row) != row) fill(row, slot);
    return slot;
  }

 private:
  std::vector<Channels> slots_;
};

/// Catmull-Rom from a row of nodes to the columns, with weights that are found once for all rows.
class ColumnCubics {
 public:
  /// A column's taps start at the node of its position.
  ColumnCubics(Axis position, int width)
      : nodes_(round_up(width, kLanes)), weights_(4 * round_up(width, kLanes)) {
    for (int x = 0; x < width; x += kLanes) {
      const Float at = along(position, x);
      hn::StoreU(to_int(floor(at)), IntTag{}, &nodes_[x]);
      const Weights<4> weights(fract(at));
      for (int tap = 0; tap < 4; ++tap) store(weights.of[tap], weights_ + 4 * x + tap * kLanes);
    }
  }

  /// A function from a row of nodes to its values from column `x` on.
  HWY_INLINE auto at(int x) const {
    // Nodes are two pixels apart or more, so a wide vector of them holds every tap.
    constexpr bool kSharesLoad = kLanes >= 8;
    const float* const weights = weights_ + 4 * x;
    return [node = Lookup(hn::LoadU(IntTag{}, &nodes_[x]), kSharesLoad ? 3 : 0),
            of = std::array{load(weights), load(weights + kLanes), load(weights + 2 * kLanes),
                            load(weights + 3 * kLanes)}](const float* nodes) HWY_ATTR {
      const auto tap = [&](int i) HWY_ATTR {
        return kSharesLoad ? node.ahead(nodes, i) : node(nodes + i);
      };
      return fma(tap(3), of[3], fma(tap(2), of[2], fma(tap(1), of[1], tap(0) * of[0])));
    };
  }

 private:
  std::vector<std::int32_t> nodes_;
  Row weights_;
};

class SoftField : public Field {
 public:
  SoftField(Haze field, const Bundle& rays, const FramePlan& plan, Columns columns, Band band,
            bool wants_softness)
      : step_down_(rays.step_down),
        round_(static_cast<float>(rays.round_gain)),
        sideways_(static_cast<float>(rays.sideways_gain)),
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
        moments_(4, nodes_),
        cubics_(node_of_column_, width_) {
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
    outputs_ = {.vertical = has.vertical,
                .sigma = rays.round_gain > 0,
                .sideways_sigma = rays.sideways_gain > 0,
                .softness = has.softness && wants_softness,
                .tint = has.tint,
                .is_uniform_across = has.is_uniform_across};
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
    const Channels* around[4];
    for (int i = 0; i < 4; ++i) {
      around[i] = &moments_.get(node + i - 1,
                                [&](int row, const Channels& moments) { box_down(row, moments); });
    }
    // Down first, where there are few columns.
    const Weights<4> weights(static_cast<float>(y / step_down_ - node));
    for (const Channel channel : used_) {
      const float* const rows[4] = {around[0]->rows[channel], around[1]->rows[channel],
                                    around[2]->rows[channel], around[3]->rows[channel]};
      const float factor = channel == kSoftness || channel == kTint ? 1 : gain;
      float* const line = sums_.rows[channel];
      for (int x = 0, nodes = nodes_; x < nodes; x += kLanes) {
        store(weights.weigh(
                  {load(rows[0] + x), load(rows[1] + x), load(rows[2] + x), load(rows[3] + x)}) *
                  factor,
              line + x);
      }
    }
    if (outputs_.is_uniform_across) {
      widen(out,
            [](int /*x*/) { return [](const float* nodes) HWY_ATTR { return Float(*nodes); }; });
    } else {
      widen(out, [this](int x) HWY_ATTR { return cubics_.at(x); });
    }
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

  /// The moments at a row of nodes.
  void box_down(int row, const Channels& moments) {
    std::array<const Channels*, Bundle::kMostWeights> taps{};
    for (size_t i = 0; i < down_.size(); ++i) {
      taps[i] = &boxed_.get(row + static_cast<int>(i) - static_cast<int>(down_.size() / 2),
                            [&](int tap, const Channels& out) { box_across(tap, out); });
    }
    const auto& means = moments.rows;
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
  }

  /// Interpolates the nodes in `sums_` to every column.
  template <class CubicAt>
  HWY_FLATTEN void widen(const FieldRow out, const CubicAt& cubic_at) const {
    std::array<const float*, kChannels> lines;
    std::ranges::copy(sums_.rows, lines.begin());
    const float round = round_;
    const float sideways = sideways_;
    for (int x = 0, width = width_; x < width; x += kLanes) {
      const auto cubic = cubic_at(x);
      store(cubic(lines[kDx]), out.dx + x);
      if (out.dy) store(cubic(lines[kDy]), out.dy + x);
      const Float spread = max(cubic(lines[kSigma]), 0.0f);
      if (out.sigma) store(spread * round, out.sigma + x);
      if (out.sideways_sigma) store(spread * sideways, out.sideways_sigma + x);
      if (out.softness) store(saturate(cubic(lines[kSoftness])), out.softness + x);
      if (out.tint) store(saturate(cubic(lines[kTint])), out.tint + x);
    }
  }

  double step_down_;
  float round_;
  float sideways_;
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
  Ring moments_;
  ColumnCubics cubics_;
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
