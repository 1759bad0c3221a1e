// Where each pixel looks, and how widely: the field and the plumes times the mask, and the mirage.
#pragma once

#include <memory>

#include "kernels/fields/field.h"
#include "kernels/flow/flow_row.h"
#include "kernels/flow/mask.h"
#include "kernels/flow/mirage.h"

namespace hazegen {

/// A rectangle of the frame. Its first column is a multiple of kRowAlignment.
struct Region {
  Columns columns;
  Band rows;
};

/// One band's rows.
class Flow {
 public:
  Flow(const FramePlan& plan, const MaskMattes& mattes, Band band, bool wants_crest = false);

  /// The columns that rows cover. Nothing moves outside them.
  Columns columns() const { return columns_; }

  /// Rows come in order. The result lasts through the next call, for chroma that spans two.
  FlowRow row(int y);

 private:
  /// The rows of a FieldRow, which are handed out as they are wanted.
  struct FieldRows {
    explicit FieldRows(int width)
        : dx(width),
          dy(width),
          sigma(width),
          sideways_sigma(width),
          softness(width),
          crest(width),
          tint(width) {}

    Row dx;
    Row dy;
    Row sigma;
    Row sideways_sigma;
    Row softness;
    Row crest;
    Row tint;
  };

  struct Rows {
    explicit Rows(int width) : air(width), mask(width), mirror(width) {}

    FieldRows air;
    Row mask;
    Mirage::Rows mirror;
  };

  /// A field or the plumes, which is made for the first row that needs it.
  struct Layer {
    Haze field;
    const Bundle& rays;
    Region region;
    std::unique_ptr<Field> made;
  };

  FieldRow draw_layer(Layer& layer, int y, float gain, const FieldRows& rows) const;
  void add_plumes(const FieldRow& plumes, const FieldRows& rows, FieldRow& sum) const;

  const FramePlan plan_;
  MaskMattes mattes_;
  Band band_;
  bool wants_crest_;
  float blur_gain_;
  Layer field_;
  Layer plumes_;
  bool has_only_plumes_;
  Columns columns_;
  Mirage mirage_;
  std::array<Rows, 2> rows_;
  FieldRows plume_rows_;
  Row scratch_;
};

}  // namespace hazegen
