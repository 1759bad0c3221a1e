#include "kernels/sampling/warp.h"

#include "kernels/sampling/alpha.h"
#include "kernels/sampling/optics.h"
#include "kernels/sampling/rgb_writer.h"
#include "kernels/simd/samples.h"

namespace hazegen {
namespace {

/// Warps the planes that share one grid, the frame's or that of subsampled chroma, for one band.
class GridWarp {
 public:
  GridWarp(const FramePlan& plan, const Source& source, const Picture& frame, int plane)
      : plan_(plan),
        source_(source),
        frame_(frame),
        format_(frame.format),
        width_(frame.planes[plane].size.width),
        blur_(plan, width_,
              format_.is_chroma(plane)
                  ? Size{1 << format_.chroma_shift_x, 1 << format_.chroma_shift_y}
                  : Size{1, 1}),
        rows_(width_),
        alpha_(width_),
        original_(width_) {}

  /// Writes row `y` of planes `first` up to `last`.
  void write(int first, int last, int y, const FlowRow& flow) {
    y_ = y;
    flow_ = flow;
    alpha_scale_.reset();
    luma_is_sampled_ = false;
    for (int plane = first; plane < last; ++plane) {
      if (flow.dx) {
        float* const levels = warped(plane);
        if (format_.has_straight_alpha() || format_.is_float()) {
          load_row(plan_.target, source_.picture, plane, y, original_);
          restore_unmoved(plan_.target, flow, original_, width_, levels);
        }
        store_row(plan_.target, levels, frame_, plane, y);
      } else {
        copy_rows(source_.picture.planes[plane], frame_.planes[plane], format_.bytes_per_sample(),
                  y, y + 1);
      }
    }
  }

 private:
  float* warped(int plane) {
    const auto& [result, luma, dispersed_luma] = rows_.channels;
    if (plane == format_.colour_planes()) {
      std::copy_n(alpha(1), width_, static_cast<float*>(result));
      return result;
    }
    const bool is_chroma = format_.is_chroma(plane);
    const int channel = format_.model == ColourModel::kRgb ? plane
                        : !is_chroma                       ? 1
                        : plane == 1                       ? 2
                                                           : 0;
    const float scale = dispersion_scale(plan_.params(), channel);
    sample_colour(source_.planes[plane], plane, scale, result);
    if (!is_chroma || scale == 1) return result;

    // Blue is luma plus Cb, so Cb also takes on the change in luma at blue's place; so does Cr.
    const Texture& texture =
        format_.is_subsampled() ? source_.coarse_luma.value() : source_.planes[0];
    if (!std::exchange(luma_is_sampled_, true)) sample_colour(texture, 0, 1, luma);
    sample_colour(texture, 0, scale, dispersed_luma);
    const Levels levels(format_);
    const Gain gain{(plane == 1 ? levels.cb_range : levels.cr_range) / levels.luma_range};
    add_difference(plan_.target, result, gain, luma, dispersed_luma, width_, result);
    return result;
  }

  void sample_colour(const Texture& texture, int plane, float scale, const Row& out) {
    sample(texture, scale, out);
    if (!format_.has_straight_alpha()) return;
    load_row(plan_.target, source_.picture, plane, y_, original_);
    // Half a level, and for floats half a level of 16 bits.
    const float clear = format_.is_float() ? 0x1p-17f : 0.5f;
    unpremultiply(plan_.target, alpha(scale), clear, original_, width_, out);
  }

  const float* alpha(float scale) {
    if (std::exchange(alpha_scale_, scale) != scale) {
      sample(source_.planes.back(), scale, alpha_);
    }
    return alpha_;
  }

  void sample(const Texture& texture, float scale, const Row& out) const {
    blur_.sample(texture, plan_.params().optics.filter, {y_, flow_.dx, flow_.dy, scale}, flow_.blur,
                 out);
  }

  const FramePlan& plan_;
  const Source& source_;
  const Picture& frame_;
  const PixelFormat& format_;
  int width_;
  Blur blur_;
  RgbRow rows_;
  Row alpha_;
  Row original_;
  int y_ = 0;
  FlowRow flow_;
  std::optional<float> alpha_scale_;
  bool luma_is_sampled_ = false;
};

/// The flow of a row of subsampled chroma: the mean over the pixels that each sample covers.
class ChromaFlow {
 public:
  explicit ChromaFlow(const FramePlan& plan)
      : plan_(plan), dx_(plan.width()), dy_(plan.width()), blur_(plan.width()) {}

  FlowRow between(const FlowRow& upper, const FlowRow& lower) const {
    const PixelFormat& format = plan_.canvas.format;
    FlowRow mean;
    mean.dx = average(moved(upper.dx), moved(lower.dx), 1 << format.chroma_shift_x, dx_);
    mean.dy = average(moved(upper.dy), moved(lower.dy), 1 << format.chroma_shift_y, dy_);
    mean.blur = {(upper.blur.uniform + lower.blur.uniform) / 2};
    if (mean.blur.uniform > 0 && (upper.blur.varying || lower.blur.varying)) {
      mean.blur = {1, average(upper.blur, lower.blur, 1, blur_)};
    }
    return mean;
  }

 private:
  static Gain moved(const float* values) { return {values ? 1.0f : 0.0f, values}; }

  const float* average(Gain upper, Gain lower, int shrink, float* out) const {
    if (upper.uniform == 0 && lower.uniform == 0) return nullptr;
    average_rows(plan_.target, upper * (1.0 / shrink), lower * (1.0 / shrink),
                 plan_.canvas.format.chroma_shift_x > 0, plan_.width(), out);
    return out;
  }

  const FramePlan& plan_;
  Row dx_;
  Row dy_;
  Row blur_;
};

}  // namespace

void warp(const FramePlan& plan, const Source& source, const FlowInputs& inputs,
          const OutputPictures& outputs) {
  const Picture& frame = outputs.frame;
  const PixelFormat& format = frame.format;
  for_each_band(plan.threads, frame.size.height, [&](Band band) {
    if (outputs.clean) copy_rows(source.picture, *outputs.clean, band.first, band.last);
    Flow flow(plan, inputs, band);
    GridWarp full(plan, source, frame, 0);
    if (!format.is_subsampled()) {
      for (int y = band.first; y < band.last; ++y) full.write(0, format.planes(), y, flow.row(y));
      return;
    }
    const ChromaFlow chroma_flow(plan);
    GridWarp chroma(plan, source, frame, 1);
    for (int y = band.first; y < band.last; y += 1 << format.chroma_shift_y) {
      const FlowRow upper = flow.row(y);
      full.write(0, 1, y, upper);
      FlowRow lower = upper;
      if (format.chroma_shift_y > 0 && y + 1 < band.last) {
        lower = flow.row(y + 1);
        full.write(0, 1, y + 1, lower);
      }
      chroma.write(1, 3, y >> format.chroma_shift_y, chroma_flow.between(upper, lower));
    }
  });
}

}  // namespace hazegen
