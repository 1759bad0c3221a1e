// How much of the atmosphere each part of the frame sees.
#pragma once

#include "kernels/flow/mask.h"
#include "kernels/sampling/seeing/nodes.h"

namespace hazegen {

enum NodeStrength {
  kPhaseGain,  ///< The square root of the part of the path that is in front of the subject.
  kWingGain,
  kNodeStrengths
};

/// Each node takes the least that any of its pixels has, so a thin, near object stays sharp
/// wherever it falls between the nodes.
NodeValues find_strengths(const FramePlan& plan, const LightPath& path, const MaskMattes& mattes);

/// The mask of one row after another.
class MaskRows {
 public:
  MaskRows(const FramePlan& plan, const MaskMattes& mattes)
      : plan_(plan.anchored()), mattes_(mattes), values_(plan.width()), scratch_(plan.width()) {}

  Gain at(int y) const { return mask_row(plan_.target, plan_, mattes_, y, values_, scratch_); }

 private:
  FramePlan plan_;
  MaskMattes mattes_;
  Row values_;
  Row scratch_;
};

}  // namespace hazegen
