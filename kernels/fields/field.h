// Haze fields: how far each pixel looks aside, before masks and the mirage.
#pragma once

#include <memory>

#include "core/heading.h"
#include "kernels/simd/bands.h"
#include "kernels/simd/frame_plan.h"
#include "kernels/simd/row.h"

namespace hazegen {

/// Rows that a field fills. Each but `dx` is null unless the field has it and someone will read it.
struct FieldRow {
  float* dx = nullptr;     ///< Pixels to the right.
  float* dy = nullptr;     ///< Pixels down.
  float* sigma = nullptr;  ///< The spread of the rays about that, as a round blur in pixels.
  float* sideways_sigma = nullptr;  ///< Their further spread along the row.
  float* softness = nullptr;        ///< From 0 to 1: where the blur acts.
  float* crest = nullptr;           ///< From 0 to 1: where `classic` brightens.
  float* tint = nullptr;            ///< From 0 to 1: how much of `tint-colour` the air has.
};

/// The plan's grid, for one band.
class Field {
 public:
  /// Which rows besides `dx` it can fill.
  struct Outputs {
    bool vertical = false;
    bool sigma = false;
    bool sideways_sigma = false;
    bool softness = false;
    bool crest = false;
    bool tint = false;
    bool is_uniform_across = false;  ///< Each row holds one value.
  };

  virtual ~Field() = default;
  virtual Outputs outputs() const = 0;
  /// Writes the displacement and its spread times `gain`. Rows come in order, but some may be
  /// skipped.
  virtual void row(int y, float gain, FieldRow out) = 0;
};

using FieldFactory = Kernel<std::unique_ptr<Field>(const FramePlan& plan, Band band)>;

#define HAZEGEN_FIELD(enumerator, name, kernel, reference, detail) \
  extern const FieldFactory kernel;                                \
  FieldDetail detail(const Moment& moment, const Canvas& canvas);
#include "hazegen/registry.inc"

/// One ray of a field, which is not kNone.
std::unique_ptr<Field> make_field(Haze field, const FramePlan& plan, Band band);

/// Places the plumes, and plans the rays of each layer.
Air plan_air(const Moment& moment, const Canvas& canvas);

/// The displacements that follow from `strength` and `direction`.
struct Displacements {
  explicit Displacements(const FramePlan& plan);

  /// x is right and y down.
  struct Pixels {
    float x;
    float y;

    Pixels operator*(float factor) const { return {x * factor, y * factor}; }
  };

  Pixels across;   ///< `strength` widths at right angles to the direction: right when that is up.
  Pixels forward;  ///< `strength` heights along it.
};

}  // namespace hazegen
