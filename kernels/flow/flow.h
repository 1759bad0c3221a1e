// The whole displacement of a frame: field times mask, plus the mirage, less the holdout.
#pragma once

#include <memory>
#include <vector>

#include "kernels/fields/field.h"
#include "kernels/flow/mask.h"
#include "kernels/flow/mirage.h"

namespace hazegen {

struct FlowInputs {
  MaskMattes mattes;
  const Picture* holdout_distance = nullptr;
  MapViews maps;  ///< Each row is recorded in those that are not empty.
};

struct FlowRow {
  const float* dx = nullptr;  ///< Null where nothing moves or blurs all along the row.
  const float* dy = nullptr;  ///< Null where nothing moves up or down.
  Gain mask{0};
  Gain blur{0};                  ///< How much of the blur to mix in.
  const float* crest = nullptr;  ///< If it was asked for, and the field has one.
};

/// One band's rows.
class Flow {
 public:
  Flow(const FramePlan& plan, const FlowInputs& inputs, Band band, bool wants_crest = false);

  /// Rows come in order. The result lasts through the next call, for chroma that spans two.
  FlowRow row(int y);

 private:
  struct Rows {
    explicit Rows(int width) : dx(width), dy(width), mask(width), blur(width), crest(width) {}

    Row dx;
    Row dy;
    Row mask;
    Row blur;
    Row crest;
  };

  FlowRow displace(int y, const Rows& rows);
  /// Expands the gain to one value per pixel. `values` may alias its input.
  Gain expanded(Gain gain, float* values) const;

  const FramePlan& plan_;
  FlowInputs inputs_;
  Band band_;
  bool wants_crest_;
  float blur_gain_;
  std::unique_ptr<Field> field_;  ///< Made for the first row that needs it.
  Mirage mirage_;
  std::array<Rows, 2> rows_;
  Row scratch_;
};

}  // namespace hazegen
