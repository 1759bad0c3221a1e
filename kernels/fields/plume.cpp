// Heat from a source: the sum of the lenses that air/plume_eddies.h places.
#include <algorithm>
#include <numeric>
#include <vector>

#include "core/plume_state.h"
#include "kernels/fields/field.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/fields/plume.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// An eddy on the grid. At column i and row j from its centre, q = i·per_column + j·per_row.
struct Lens {
  int first_row;
  int last_row;
  int first_column;
  int last_column;
  float column;
  float row;
  std::array<float, 2> per_column;
  std::array<float, 2> per_row;
  std::array<float, 2> dx;  ///< Per unit of q.
  std::array<float, 2> dy;
  float density;
  float tint;
};

std::array<float, 2> floats(double first, double second) {
  return {static_cast<float>(first), static_cast<float>(second)};
}

std::vector<Lens> lenses_in(const FramePlan& plan, Band band) {
  const Axis x = plan.u();
  const Axis y = plan.v() * (1 / plan.canvas.aspect());
  const double right = plan.canvas.size.width;
  const double down = -right * plan.canvas.pixel_aspect;
  const auto clamped = [](double index, int first, int last) {
    return static_cast<int>(std::clamp<double>(std::ceil(index), first, last));
  };
  std::vector<Lens> lenses;
  lenses.reserve(plan.air.eddies.size());
  for (const Eddy& eddy : plan.air.eddies) {
    const double column = (eddy.centre.x + eddy.velocity.x * plan.delay - x.first) / x.step;
    const double row = (eddy.centre.y + eddy.velocity.y * plan.delay - y.first) / y.step;
    const int top = clamped(row + eddy.reach.y / y.step, band.first, band.last);
    const int bottom = clamped(row - eddy.reach.y / y.step, band.first, band.last);
    const int left = clamped(column - eddy.reach.x / x.step, 0, plan.width());
    const int end = clamped(column + eddy.reach.x / x.step, 0, plan.width());
    if (top == bottom || left == end) continue;
    lenses.push_back({top, bottom, left / kLanes * kLanes, end, static_cast<float>(column),
                      static_cast<float>(row),
                      floats(eddy.short_axis.x * x.step, eddy.long_axis.x * x.step),
                      floats(eddy.short_axis.y * y.step, eddy.long_axis.y * y.step),
                      floats(eddy.across.x * right, eddy.along.x * right),
                      floats(eddy.across.y * down, eddy.along.y * down),
                      static_cast<float>(eddy.density), static_cast<float>(eddy.tint)});
  }
  return lenses;
}

HWY_INLINE void add_lens(const Lens& lens, int y, const FieldRow out) {
  const float rows = static_cast<float>(y) - lens.row;
  const auto add = [](Float value, float* sum) HWY_ATTR { store(load(sum) + value, sum); };
  for (int x = lens.first_column; x < lens.last_column; x += kLanes) {
    const Float offset = columns(x) - lens.column;
    const Vec2 q{fma(offset, lens.per_column[0], rows * lens.per_row[0]),
                 fma(offset, lens.per_column[1], rows * lens.per_row[1])};
    const Float inside = max(1.0f - dot(q, q), 0.0f);
    const Float profile = inside * inside;
    add(profile * dot(q, {lens.dx[0], lens.dx[1]}), out.dx + x);
    add(profile * dot(q, {lens.dy[0], lens.dy[1]}), out.dy + x);
    if (out.softness) add(profile * lens.density, out.softness + x);
    if (out.tint) add(profile * lens.tint, out.tint + x);
  }
}

class Plumes : public Field {
 public:
  Plumes(const FramePlan& plan, Band band)
      : width_(plan.width()),
        is_tinted_(std::ranges::any_of(plan.moment.plumes,
                                       [](const auto& plume) { return plume->tint > 0; })),
        first_row_(band.first),
        lenses_(lenses_in(plan, band)),
        starts_(band.last - band.first + 1) {
    // Lists each row's lenses in their own order, so that a sum does not depend on the band.
    for (const Lens& lens : lenses_) {
      for (int y = lens.first_row; y < lens.last_row; ++y) ++starts_[y - first_row_];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    by_row_.resize(starts_.back());
    for (auto index = static_cast<int>(lenses_.size()); index-- > 0;) {
      const Lens& lens = lenses_[index];
      for (int y = lens.first_row; y < lens.last_row; ++y)
        by_row_[--starts_[y - first_row_]] = index;
    }
  }

  Outputs outputs() const override {
    return {.vertical = true, .softness = true, .tint = is_tinted_};
  }

  void row(int y, float gain, FieldRow out) override {
    for (float* const values : {out.dx, out.dy, out.softness, out.tint}) {
      if (values) std::fill_n(values, round_up(width_, kLanes), 0.0f);
    }
    for (size_t i = starts_[y - first_row_]; i < starts_[y - first_row_ + 1]; ++i) {
      add_lens(lenses_[by_row_[i]], y, out);
    }
    for (int x = 0; x < width_; x += kLanes) {
      for (float* const values : {out.dx, out.dy}) store(load(values + x) * gain, values + x);
      for (float* const values : {out.softness, out.tint}) {
        if (values) store(min(load(values + x), 1.0f), values + x);
      }
    }
  }

 private:
  int width_;
  bool is_tinted_;
  int first_row_;
  std::vector<Lens> lenses_;
  std::vector<size_t> starts_;  ///< Of each row, in `by_row_`.
  std::vector<int> by_row_;
};

}  // namespace

std::unique_ptr<Field> make_plumes(const FramePlan& plan, Band band) {
  return std::make_unique<Plumes>(plan, band);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

FieldDetail plume_detail(const Moment& moment, const Canvas& /*canvas*/) {
  FieldDetail detail;
  for (const auto& plume : moment.plumes) {
    // The smallest eddies of the body of the plume. Those at its very source are averaged away.
    const double eddy = std::max(0.25 * plume->first_width * plume->scale, 0.012);
    detail.wavelength = std::min(detail.wavelength, eddy * std::min(plume->stretch, 1.0));
    detail.frequency =
        std::max(detail.frequency, 0.7 * plume->travel.per_second / (eddy * plume->stretch));
  }
  return detail;
}

}  // namespace hazegen

HAZEGEN_EXPORT(make_plumes)
#endif
