#pragma once

#include "kernels/flow/flow_row.h"
#include "kernels/sampling/rgb_writer.h"
#include "kernels/sampling/source.h"

namespace hazegen {

/// Warps the planes that share one grid, the frame's or that of subsampled chroma, for one band.
class GridWarp {
 public:
  /// The grid is that of `plane`. `columns` are the frame's. Without `disperses`, all colours move
  /// alike.
  GridWarp(const FramePlan& plan, const Source& source, Backdrop backdrop, const Picture& frame,
           Columns columns, int plane, bool disperses);

  /// Writes the columns of row `y` of planes `first` up to `last`, which the flow moves.
  void write(int first, int last, int y, const FlowRow& flow);

 private:
  int channel_of(int plane) const;
  float scale_of(int channel) const;
  float zero_of(int plane) const;
  float tint_level(int plane) const;

  void sample(int first, int channel, std::span<Row> rows);
  void sample_alphas();
  void sample_channel(int texture, int plane, int channel, Row& values);
  void sample_colours(int first, int last);
  void unpremultiply_and_tint(int plane, float* levels);
  void clamp_at_zero(float* values) const;
  void composite(int plane, float* levels);
  void finish(int plane, float* levels);

  const FramePlan& plan_;
  const Source& source_;
  Backdrop backdrop_;  ///< Its top is on this grid.
  const PixelFormat& format_;
  Levels levels_;
  bool disperses_;
  /// These three are cut to the columns.
  Picture frame_;
  Picture original_;
  Picture background_;
  Columns columns_;  ///< On this grid.
  PyramidSampler sampler_;

  std::array<Row, 3> colours_;  ///< By plane.
  Row own_;
  std::array<Row, 3> reflected_;
  Row luma_;
  Row dispersed_luma_;
  RgbRow alphas_;  ///< Where each channel looks.
  Row alpha_;      ///< The frame's.
  RgbRow weighing_;

  int y_ = 0;
  FlowRow flow_;
};

}  // namespace hazegen
