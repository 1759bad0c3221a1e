#include "engine/view_checks.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

[[noreturn]] void refuse_view(std::string_view name, const std::string& cause) {
  throw UsageError("the " + std::string(name) + " " + cause);
}

void check_format(std::string_view name, const PixelFormat& format) {
  if (!format.is_float() && (format.depth < 8 || format.depth > 16)) {
    refuse_view(
        name, "has a depth of " + std::to_string(format.depth) + ", not 8 to 16, or 32 for floats");
  }
  const bool is_yuv = format.model == ColourModel::kYuv;
  const int shifts = format.chroma_shift_x | format.chroma_shift_y;
  if (shifts != 0 && (shifts != 1 || !is_yuv || format.alpha || format.is_float())) {
    refuse_view(name, "can halve its chroma only as integer YUV with no alpha");
  }
  if (!format.full_range && (format.is_float() || format.model == ColourModel::kRgb)) {
    refuse_view(name, "must be full range, since it is RGB or float");
  }
  if (!(format.kr > 0 && format.kb > 0 && format.kr + format.kb < 1)) {
    refuse_view(name, "needs luma weights that are above 0 and add up to less than 1");
  }
}

/// Threads would race for samples that are at one address.
void check_writable(std::string_view name, const ImageView& view) {
  const std::ptrdiff_t bytes = view.format.bytes_per_sample();
  for (int i = 0; i < view.format.planes(); ++i) {
    const auto [width, height] = view.format.plane_size(view.size, i);
    const std::ptrdiff_t across = std::abs(view.channels[i].sample_stride);
    const std::ptrdiff_t down = std::abs(view.channels[i].row_stride);
    const bool by_rows =
        (width == 1 || across >= bytes) && (height == 1 || down >= (width - 1) * across + bytes);
    const bool by_columns = down >= bytes && across >= (height - 1) * down + bytes;
    if (!by_rows && !by_columns) refuse_view(name, "has strides that make its samples overlap");
  }
}

}  // namespace

void check_view(std::string_view name, const ConstImageView& view) {
  if (!within_limits(view.size)) {
    refuse_view(name, "takes a size of " + find_param("size").accepts() + ", not " +
                          format_size(view.size));
  }
  check_format(name, view.format);
  constexpr std::ptrdiff_t kLongestStride = PTRDIFF_MAX / kMaxSide / 4;
  for (int i = 0; i < view.format.planes(); ++i) {
    const auto& [data, row_stride, sample_stride] = view.channels[i];
    if (!data) refuse_view(name, "has no memory for channel " + std::to_string(i));
    for (const std::ptrdiff_t stride : {row_stride, sample_stride}) {
      if (stride < -kLongestStride || stride > kLongestStride) {
        refuse_view(name, "has a stride of " + std::to_string(stride) + ", which no memory holds");
      }
    }
  }
}

void check_view(std::string_view name, const ConstImageView& view, Size size,
                const PixelFormat& format) {
  check_view(name, view);
  if (view.size != size) {
    refuse_view(name, "is " + format_size(view.size) + ", and must be " + format_size(size));
  }
  if (view.format == format) return;
  refuse_view(name, format == kVectorFloat ? "must be in kVectorFloat"
                    : format == kGreyFloat ? "must be in kGreyFloat"
                                           : "must be in the same pixel format as the other image");
}

void check_output(std::string_view name, const ImageView& view, Size size,
                  const PixelFormat& format) {
  check_view(name, view, size, format);
  check_writable(name, view);
}

std::array<NamedOutput, 10> list_outputs(const FrameOutputs& outputs) {
  return {{{"frame", outputs.frame},
           {"clean frame", outputs.clean},
           {"tilt", outputs.tilt},
           {"flow", outputs.flow, kVectorFloat},
           {"inverse flow", outputs.inverse_flow, kVectorFloat},
           {"ST map", outputs.st_map, kVectorFloat},
           {"mask's map", outputs.mask, kGreyFloat},
           {"blur's map", outputs.blur, kGreyFloat},
           {"valid map", outputs.valid, kGreyFloat},
           {"scene's depth", outputs.depth, kGreyFloat}}};
}

Canvas checked_canvas(const FrameInputs& inputs, const FrameOutputs& outputs) {
  const auto listed = list_outputs(outputs);
  const auto* const first =
      std::ranges::find_if(listed, [](const NamedOutput& output) { return !output.view.empty(); });
  if (first == listed.end()) refuse_view("frame", "has no memory, and nor has any other output");
  const PixelFormat& canvas_format = !first->format         ? first->view.format
                                     : inputs.image.empty() ? kRgb8
                                                            : inputs.image.format;
  const Canvas canvas{first->view.size, canvas_format, inputs.pixel_aspect};
  if (canvas.format.model == ColourModel::kVector) refuse_view("frame", "must be YUV, RGB or grey");
  if (!(canvas.pixel_aspect >= 1.0 / kMaxSide && canvas.pixel_aspect <= kMaxSide)) {
    throw UsageError("the pixel aspect is from 1/" + std::to_string(kMaxSide) + " to " +
                     std::to_string(kMaxSide) + ", not " + format_number(canvas.pixel_aspect));
  }
  for (const auto& [name, view, format] : listed) {
    if (!view.empty()) check_output(name, view, canvas.size, format.value_or(canvas.format));
  }

  if (!inputs.image.empty()) check_view("image", inputs.image, canvas.size, canvas.format);
  const auto check_matte = [&](const char* name, const ConstImageView& matte) {
    if (matte.empty()) return;
    check_view(name, matte, canvas.size, matte.format);
    if (matte.format.planes() != 1 || !matte.format.full_range) {
      refuse_view(name, "must be full-range grey, with no alpha");
    }
  };
  check_matte("mask", inputs.mask);
  check_matte("holdout", inputs.holdout);
  check_matte("depth map", inputs.depth);
  if (!inputs.overlay.empty()) {
    check_view("overlay", inputs.overlay);
    const ColourModel model = inputs.overlay.format.model;
    if (model != ColourModel::kRgb && model != ColourModel::kGrey) {
      refuse_view("overlay", "must be RGB or grey");
    }
  }
  return canvas;
}

}  // namespace hazegen
