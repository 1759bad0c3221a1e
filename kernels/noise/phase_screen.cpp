#include "kernels/noise/phase_screen.h"

#include "kernels/simd/b_spline.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/noise/phase_screen.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// The cubic, from its constant term up, that four control points of a B-spline give.
HWY_INLINE void store_cubic(const float* points, int stride, float* coefficients) {
  const Float before = load(points);
  const Float first = load(points + 1);
  const Float second = load(points + 2);
  const Float after = load(points + 3);
  store((before + second) * (1.0f / 6) + first * (2.0f / 3), coefficients);
  store((second - before) * 0.5f, coefficients + stride);
  store((before + second) * 0.5f - first, coefficients + 2 * stride);
  store((after - before) * (1.0f / 6) + (first - second) * 0.5f, coefficients + 3 * stride);
}

void tabulate_cut(const PhaseScreen::Cut& cut, int stride, float* tables) {
  const float t = cut.fraction;
  const float s = 1 - t;
  const std::array<float, 4> values = b_spline_weights(t);
  const float slopes[4] = {-s * s / 2, t * (1.5f * t - 2), s * (2 - 1.5f * s), t * t / 2};
  float* const phases = tables + PhaseScreen::kCoefficients * stride;
  float* const rises = phases + stride;
  for (int x = 0; x < cut.cells + 3; x += kLanes) {
    Float phase = 0.0f;
    Float rise = 0.0f;
    for (int i = 0; i < 4; ++i) {
      const Float point = load(cut.rows[i] + x);
      phase += point * values[i];
      rise += point * slopes[i];
    }
    store(phase, phases + x);
    store(rise, rises + x);
  }
  for (int x = 0; x < cut.cells; x += kLanes) {
    store_cubic(phases + x, stride, tables + x);
    store_cubic(rises + x, stride, tables + 4 * stride + x);
  }
}

template <class TableLookup>
HWY_INLINE void evaluate_cut(Axis axis, const float* tables, int stride, int width, bool add,
                             float phase_gain, const PhaseScreen::Outputs out) {
  const auto put = [add](Float value, float* values)
                       HWY_ATTR { store(add ? value + load(values) : value, values); };
  Walk walk(axis);
  for (int x = 0; x < width; x += kLanes) {
    const Float position = walk.next();
    const Float cell = floor(position);
    const Float t = position - cell;
    const TableLookup lookup(to_int(cell));
    const auto term = [&](int i) HWY_ATTR { return lookup(tables + i * stride); };
    const Float linear = term(1);
    const Float square = term(2);
    const Float cube = term(3);
    if (out.phase) {
      put(fma(fma(fma(cube, t, square), t, linear), t, term(0)) * phase_gain, out.phase + x);
    }
    if (!out.dx) continue;
    const Float across = fma(fma(cube, 3.0f * t, square + square), t, linear);
    const Float up = fma(fma(fma(term(7), t, term(6)), t, term(5)), t, term(4));
    put(across * out.dx_per_x, out.dx + x);
    put(fma(across, out.dy_per_x, up * out.dy_per_y), out.dy + x);
  }
}

}  // namespace

/// Sets the outputs, or adds to them.
void draw_cut(const PhaseScreen::Cut& cut, int width, bool add, float phase_gain,
              const PhaseScreen::Outputs& out, float* scratch) {
  const int stride = PhaseScreen::table_stride(cut.cells);
  tabulate_cut(cut, stride, scratch);
  if (cut.x.step < 1)
    return evaluate_cut<Lookup>(cut.x, scratch, stride, width, add, phase_gain, out);
  evaluate_cut<WideLookup>(cut.x, scratch, stride, width, add, phase_gain, out);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

extern const Kernel<void(const PhaseScreen::Cut&, int, bool, float, const PhaseScreen::Outputs&,
                         float*)>
    draw_cut;

namespace {

int cells_across(Axis x, int width) {
  return static_cast<int>(x.step * round_up(width, kMaxLanes)) + 2;
}

ControlPoints covering(const PhaseScreen::Placement& cells, int width, Band band) {
  const auto [left, right] =
      std::minmax({band.first * cells.x_per_row, (band.last - 1) * cells.x_per_row});
  const auto [bottom, top] = std::minmax({cells.y.at(band.first), cells.y.at(band.last - 1)});
  // A point more on each side than the splines need allows for rounding.
  return {{static_cast<std::int64_t>(std::floor(cells.x.first + left)) - 2,
           static_cast<std::int64_t>(std::floor(bottom)) - 2},
          static_cast<int>(right - left) + cells_across(cells.x, width) + 6,
          static_cast<int>(top - bottom) + 7};
}

}  // namespace

PhaseScreen::PhaseScreen(const FramePlan& plan, const EddySpectrum& spectrum, Band band,
                         std::uint32_t salt, const std::function<Placement(const LoopCopy&)>& place)
    : target_(plan.target),
      width_(plan.width()),
      phase_gain_(static_cast<float>(1 / spectrum.phase_rms)) {
  for (const LoopCopy& copy : independent_copies(plan.moment)) {
    const Placement placed = place(copy);
    const double per_unit = 1 / spectrum.spacing;
    const Placement cells{placed.x * per_unit, placed.x_per_row * per_unit, placed.y * per_unit};
    copies_.push_back({static_cast<float>(copy.weight), cells, covering(cells, width_, band)});
    sum_eddies(target_, spectrum, copy.seed ^ salt, placed.boils, copies_.back().points);
  }
  // A table for each coefficient, and two for the control points that they are made from.
  scratch_ = Row((kCoefficients + 2) * table_stride(cells_across(copies_.front().cells.x, width_)));
}

void PhaseScreen::row(int y, const Outputs& out) const {
  for (const Copy& copy : copies_) {
    const double left = copy.cells.x.first + y * copy.cells.x_per_row;
    const double height = copy.cells.y.at(y);
    const auto column = static_cast<std::int64_t>(std::floor(left)) - 1 - copy.points.first().x;
    Cut cut{.fraction = static_cast<float>(height - std::floor(height)),
            .x = {left - std::floor(left), copy.cells.x.step},
            .cells = cells_across(copy.cells.x, width_)};
    for (int i = 0; i < 4; ++i) {
      cut.rows[i] = copy.points.row(static_cast<std::int64_t>(std::floor(height)) + i - 1) + column;
    }
    const Outputs weighted{out.dx,
                           out.dy,
                           out.phase,
                           out.dx_per_x * copy.weight,
                           out.dy_per_x * copy.weight,
                           out.dy_per_y * copy.weight};
    draw_cut(target_, cut, width_, &copy != copies_.data(), phase_gain_ * copy.weight, weighted,
             scratch_);
  }
}

}  // namespace hazegen

HAZEGEN_EXPORT(draw_cut)
#endif
