#include "kernels/flow/flow.h"

#include <algorithm>

#include "kernels/fields/soft_field.h"
#include "kernels/simd/arithmetic.h"

namespace hazegen {
namespace {

/// The blur is part of the haze, and so fades out with the last of its strength.
float blur_gain(const Params& params) {
  constexpr double kFullStrength = 0.0002;
  if (params.optics.blur == 0) return 0;
  return static_cast<float>(std::min(1.0, params.haze.strength / kFullStrength));
}

/// The sigma of a round blur over its radius: that of a ring around a centre of weight ¼.
constexpr double kSigmaPerRadius = 0.6124;

/// The part of the frame that the plumes can touch.
Region plume_region(const FramePlan& plan) {
  const Bundle& rays = plan.air.plume_rays;
  const double exposure = rays.is_one_ray() ? 0 : rays.delays.back();
  Point low{HUGE_VAL, HUGE_VAL};
  Point high{-HUGE_VAL, -HUGE_VAL};
  for (const Eddy& eddy : plan.air.eddies) {
    const double wide = eddy.reach.x + std::abs(eddy.velocity.x) * exposure;
    const double tall = eddy.reach.y + std::abs(eddy.velocity.y) * exposure;
    low = {std::min(low.x, eddy.centre.x - wide), std::min(low.y, eddy.centre.y - tall)};
    high = {std::max(high.x, eddy.centre.x + wide), std::max(high.y, eddy.centre.y + tall)};
  }
  // The box over the nodes, and the cubic between them, carry an eddy further.
  const double nodes = 3 + static_cast<double>(std::max(rays.across.size(), rays.down.size())) / 2;
  const auto index = [&](Axis axis, double at, double side, int count) {
    const double exact = (at - axis.first) / axis.step + side * (nodes * rays.step + 1);
    return static_cast<int>(std::clamp<double>(exact, 0, count));
  };
  const auto [width, height] = plan.canvas.size;
  const Axis y = plan.v() * (1 / plan.canvas.aspect());
  const int left = index(plan.u(), low.x, -1, width) / kRowAlignment * kRowAlignment;
  const int right = std::min(round_up(index(plan.u(), high.x, 1, width), kRowAlignment), width);
  if (right <= left) return {};
  return {{left, right - left}, {index(y, high.y, -1, height), index(y, low.y, 1, height)}};
}

}  // namespace

Flow::Flow(const FramePlan& plan, const MaskMattes& mattes, Band band, bool wants_crest)
    : plan_(plan.anchored()),
      mattes_(mattes),
      band_(band),
      wants_crest_(wants_crest),
      blur_gain_(blur_gain(plan.params())),
      field_{plan.air.field, plan.air.field_rays, {{0, plan.width()}, band}},
      plumes_{Haze::kPlume, plan.air.plume_rays, plume_region(plan_)},
      has_only_plumes_(plan.air.field == Haze::kNone && !plan.moment.plumes.empty()),
      columns_(
          (has_only_plumes_ && plan.params().mirage.heat == 0 ? plumes_ : field_).region.columns),
      mirage_(plan_, mattes, band),
      rows_{Rows(plan.width()), Rows(plan.width())},
      plume_rows_(plumes_.region.columns.count),
      scratch_(plan.width()) {}

FieldRow Flow::draw_layer(Layer& layer, int y, float gain, const FieldRows& rows) const {
  const auto [columns, reach] = layer.region;
  if (layer.field == Haze::kNone || y < reach.first || y >= reach.last) return {};
  // Where plumes are all the heat, their softness is also the outline that the mask reports.
  const bool wants_softness = &layer == &field_ ? blur_gain_ > 0 : has_only_plumes_;
  if (!layer.made) {
    const Band rest{y, std::min(band_.last, reach.last)};
    layer.made =
        layer.rays.is_one_ray()
            ? make_field(layer.field, plan_.on(plan_.grid.from(columns.first, columns.count)), rest)
            : make_soft_field(plan_.target, layer.field, layer.rays, plan_, columns, rest,
                              wants_softness);
  }
  const Field::Outputs has = layer.made->outputs();
  const auto row_if = [](bool wanted, float* values) { return wanted ? values : nullptr; };
  const FieldRow out{rows.dx,
                     row_if(has.vertical, rows.dy),
                     row_if(has.sigma, rows.sigma),
                     row_if(has.sideways_sigma, rows.sideways_sigma),
                     row_if(has.softness && wants_softness, rows.softness),
                     row_if(has.crest && wants_crest_, rows.crest),
                     row_if(has.tint, rows.tint)};
  layer.made->row(y, gain, out);
  return out;
}

void Flow::add_plumes(const FieldRow& plumes, const FieldRows& rows, FieldRow& sum) const {
  const int offset = plumes_.region.columns.first - columns_.first;
  const auto add = [&](const auto& combine, const float* values, float*& total, float* storage) {
    if (!values) return;
    if (!total) std::fill_n(total = storage, round_up(columns_.count, kMaxLanes), 0.0f);
    combine(plan_.target, Gain::of(total + offset), Gain::of(values), plumes_.region.columns.count,
            total + offset);
  };
  add(add_rows, plumes.dx, sum.dx, rows.dx);
  add(add_rows, plumes.dy, sum.dy, rows.dy);
  // The two are unrelated, so their variances add.
  add(hypot_rows, plumes.sigma, sum.sigma, rows.sigma);
  add(add_rows, plumes.softness, sum.softness, rows.softness);
  add(add_rows, plumes.tint, sum.tint, rows.tint);
}

FlowRow Flow::row(int y) {
  const Target target = plan_.target;
  const Params& params = plan_.params();
  const Rows& rows = rows_[y & 1];
  const int count = columns_.count;
  if (has_only_plumes_ && !mirage_.covers(y) &&
      (y < plumes_.region.rows.first || y >= plumes_.region.rows.last)) {
    return {};
  }
  const Gain mask = mask_row(target, plan_, mattes_, y, rows.mask, scratch_).from(columns_.first);
  if (mask.uniform == 0) return {};

  const auto gain = static_cast<float>(mask.uniform * params.anchor.scale);
  const bool is_plumes_width = has_only_plumes_ && columns_.count == plumes_.region.columns.count;
  FieldRow air = draw_layer(is_plumes_width ? plumes_ : field_, y, gain, rows.air);
  if (!is_plumes_width) add_plumes(draw_layer(plumes_, y, gain, plume_rows_), rows.air, air);
  if (!air.dx) {
    if (blur_gain_ == 0 && !mirage_.covers(y)) return {.mask = mask};
    std::fill_n(air.dx = rows.air.dx, round_up(count, kMaxLanes), 0.0f);
  }
  for (float* const values :
       {air.dx, air.dy, air.sigma, air.sideways_sigma, air.softness, air.tint}) {
    if (!values || !mask.varying) continue;
    multiply_rows(target, Gain::of(values), Gain::of(mask.varying), count, values);
  }

  Gain softened = has_only_plumes_ ? Gain{0} : mask;
  if (air.softness) softened = {mask.uniform, air.softness};
  FlowRow row{.dx = air.dx,
              .dy = air.dy,
              .sigma = air.sigma,
              .sideways_sigma = air.sideways_sigma,
              .mask = has_only_plumes_ ? softened : mask,
              .blur = softened * blur_gain_,
              .tint = Gain::of(air.tint) * mask.uniform,
              .crest = air.crest};
  if (params.optics.blur_shape == BlurShape::kRound && row.blur.uniform > 0) {
    const double sigma = kSigmaPerRadius * params.optics.blur * plan_.width();
    hypot_rows(target, Gain::of(row.sigma), std::exchange(row.blur, {0}) * sigma, count,
               rows.air.sigma);
    row.sigma = rows.air.sigma;
  }
  if (mirage_.covers(y)) row.mirror = mirage_.reflect(y, mask, row, rows.mirror);
  return row;
}

}  // namespace hazegen
