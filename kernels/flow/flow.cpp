#include "kernels/flow/flow.h"

#include "kernels/flow/holdout.h"
#include "kernels/flow/maps.h"
#include "kernels/simd/arithmetic.h"
#include "kernels/simd/samples.h"

namespace hazegen {
namespace {

/// The blur is part of the haze, and so fades out with the last of its strength.
float blur_gain(const Params& params) {
  constexpr double kFullStrength = 0.0002;
  return params.optics.blur > 0
             ? static_cast<float>(std::min(1.0, params.haze.strength / kFullStrength))
             : 0;
}

}  // namespace

Flow::Flow(const FramePlan& plan, const FlowInputs& inputs, Band band, bool wants_crest)
    : plan_(plan),
      inputs_(inputs),
      band_(band),
      wants_crest_(wants_crest),
      blur_gain_(blur_gain(plan.params())),
      mirage_(plan),
      rows_{Rows(plan.width()), Rows(plan.width())},
      scratch_(plan.width()) {}

FlowRow Flow::row(int y) {
  const Rows& rows = rows_[y & 1];
  const FlowRow row = displace(y, rows);
  record_maps(inputs_.maps, y, row);
  return row;
}

FlowRow Flow::displace(int y, const Rows& rows) {
  const int width = plan_.width();
  const Gain mask = mask_row(plan_.target, plan_, inputs_.mattes, y, rows.mask, scratch_);
  if (mask.uniform == 0) return {};

  if (!field_) field_ = make_field(plan_, {y, band_.last});
  if (!field_ && blur_gain_ == 0 && !mirage_.covers(y) && !inputs_.holdout_distance)
    return {.mask = mask};
  const Field::Outputs has = field_ ? field_->outputs() : Field::Outputs{};
  const auto row_if = [](bool wanted, float* values) { return wanted ? values : nullptr; };
  FieldRow out{rows.dx, row_if(has.vertical, rows.dy),
               row_if(has.softness && blur_gain_ > 0, rows.blur),
               row_if(has.crest && wants_crest_, rows.crest)};
  if (field_) field_->row(y, mask.uniform, out);
  for (float* const values : {out.dx, out.dy, out.softness}) {
    if (values && mask.varying) multiply_rows(plan_.target, values, mask.varying, width, values);
  }

  FlowRow row{.dx = out.dx, .mask = mask, .blur = mask * blur_gain_, .crest = out.crest};
  if (out.softness) row.blur.varying = out.softness;
  if (mirage_.covers(y)) {
    if (!out.dy) std::fill_n(out.dy = rows.dy, round_up(width, kMaxLanes), 0.0f);
    mirage_.add(y, mask, out.dy);
  }
  if (inputs_.holdout_distance) {
    if (blur_gain_ > 0) row.blur = expanded(row.blur, rows.blur);
    row.mask = expanded(mask, rows.mask);
    load_row(plan_.target, *inputs_.holdout_distance, 0, y, scratch_);
    hold_out(plan_.target, plan_, scratch_,
             HeldRow{out.dx, out.dy, rows.mask, row_if(blur_gain_ > 0, rows.blur)});
  }
  row.dy = out.dy;
  return row;
}

Gain Flow::expanded(Gain gain, float* values) const {
  const int count = round_up(plan_.width(), kMaxLanes);
  if (gain.varying) {
    std::transform(gain.varying, gain.varying + count, values,
                   [=](float x) { return x * gain.uniform; });
  } else {
    std::fill_n(values, count, gain.uniform);
  }
  return {1, values};
}

}  // namespace hazegen
