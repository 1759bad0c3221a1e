// Haze fields: how far each pixel looks aside, before the mirage and the holdout.
#pragma once

#include <memory>

#include "kernels/simd/bands.h"
#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

/// Rows that a field fills. The accents are null unless someone will read them.
struct FieldRow {
  float* dx = nullptr;        ///< Pixels to the right.
  float* dy = nullptr;        ///< Pixels down; null unless the field is `vertical`.
  float* softness = nullptr;  ///< From 0 to 1: where the blur acts.
  float* crest = nullptr;     ///< From 0 to 1: where `classic` brightens.
};

/// One band of one frame.
class Field {
 public:
  /// Which rows besides `dx` it can fill.
  struct Outputs {
    bool vertical = false;
    bool softness = false;
    bool crest = false;
  };

  virtual ~Field() = default;
  virtual Outputs outputs() const = 0;
  /// Writes the displacement times `gain`. Rows come in order, but some may be skipped.
  virtual void row(int y, float gain, FieldRow out) = 0;
};

using FieldFactory = Kernel<std::unique_ptr<Field>(const FramePlan& plan, Band band)>;

#define HAZEGEN_FIELD(enumerator, name, kernel, reference) extern const FieldFactory kernel;
#include "hazegen/registry.inc"

/// The field that `haze` names; null for none.
std::unique_ptr<Field> make_field(const FramePlan& plan, Band band);

/// The way that `direction` points, with y up, and what follows from it.
struct Heading {
  explicit Heading(const FramePlan& plan);

  /// A displacement in pixels, x right and y down.
  struct Pixels {
    float x;
    float y;

    Pixels operator*(float factor) const { return {x * factor, y * factor}; }
  };

  double x;
  double y;
  Pixels across;   ///< `strength` widths at right angles to it: to the right when it is up.
  Pixels forward;  ///< `strength` heights along it.
};

}  // namespace hazegen
