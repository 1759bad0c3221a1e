#include "media/read/frame_import.h"

#include <algorithm>
#include <span>

#include "media/av/filter_graph.h"
#include "media/av/frame_view.h"
#include "media/av/orientation.h"
#include "media/colour/convert.h"
#include "media/colour/resample.h"

namespace hazegen::av {
namespace {

std::span<const std::uint32_t> palette_of(const AVFrame& frame) {
  if (frame.format != AV_PIX_FMT_PAL8) return {};
  return {reinterpret_cast<const std::uint32_t*>(frame.data[1]), AVPALETTE_COUNT};
}

bool is_jpeg_format(const AVPixFmtDescriptor& layout) {
  return std::string_view(layout.name).starts_with("yuvj");
}

bool is_xyz(const AVFrame& frame) {
  return std::string_view(layout_of(frame.format).name).starts_with("xyz");
}

bool is_float(const AVFrame& frame) {
  return (layout_of(frame.format).flags & AV_PIX_FMT_FLAG_FLOAT) != 0;
}

/// The nearest planar format that holds all of the frame.
PixelFormat nearest_format(const AVFrame& frame) {
  if (frame.format == AV_PIX_FMT_PAL8) {
    const auto is_clear = [](std::uint32_t colour) { return colour >> 24 != 0xff; };
    return {.model = ColourModel::kRgb, .alpha = std::ranges::any_of(palette_of(frame), is_clear)};
  }
  const AVPixFmtDescriptor& layout = layout_of(frame.format);
  PixelFormat format{.depth = std::clamp(layout.comp[0].depth, 8, 16),
                     .alpha = (layout.flags & AV_PIX_FMT_FLAG_ALPHA) != 0};
  if (is_float(frame)) {
    format.model = layout.nb_components == 1 ? ColourModel::kGrey : ColourModel::kRgb;
    format.depth = kFloatDepth;
    format.premultiplied = format.alpha;
  } else if (layout.nb_components < 3) {
    format.model = ColourModel::kGrey;
    format.full_range = frame.color_range != AVCOL_RANGE_MPEG;
  } else if ((layout.flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_BAYER)) != 0 || is_xyz(frame)) {
    format.model = ColourModel::kRgb;
  } else {
    format.full_range = frame.color_range == AVCOL_RANGE_JPEG || is_jpeg_format(layout);
    format.chroma_shift_x = format.alpha || layout.log2_chroma_w == 0 ? 0 : 1;
    format.chroma_shift_y = format.alpha || layout.log2_chroma_h == 0 ? 0 : 1;
  }
  return format;
}

/// The matrix that the samples of a YUV frame were made with.
int stored_matrix(const AVFrame& frame, const PictureSpec& spec) {
  const AVColorSpace stated = frame.colorspace;
  const bool is_known =
      stated == AVCOL_SPC_BT709 ||
      (stated >= AVCOL_SPC_FCC && stated <= AVCOL_SPC_ICTCP && stated != AVCOL_SPC_SMPTE2085);
  if (is_known) return stated;
  return spec.tags.is_hdr() ? ColourTags::kBt2020 : assumed_matrix(spec.size);
}

/// The frame as it is stored, before it is turned upright.
PictureSpec stored_spec(const AVFrame& frame) {
  PictureSpec spec{.size = {frame.width, frame.height}, .format = nearest_format(frame)};
  const auto known = [](int code) {
    return code == 0 || code == 3 ? ColourTags::kUnspecified : code;
  };
  if (!is_xyz(frame)) {  // FFmpeg takes a cinema's XYZ to sRGB.
    spec.tags.primaries = known(frame.color_primaries);
    spec.tags.transfer = known(frame.color_trc);
  }
  spec.tags.is_light = is_float(frame);
  if (spec.format.model == ColourModel::kYuv) {
    const int matrix = stored_matrix(frame, spec);
    set_matrix(spec, matrix);
    spec.tags.matrix = matrix;
  }
  if (frame.chroma_location == AVCHROMA_LOC_CENTER) spec.tags.siting = ChromaSiting::kCentre;
  if (frame.chroma_location == AVCHROMA_LOC_TOPLEFT) spec.tags.siting = ChromaSiting::kTopLeft;
  const auto profile = side_data(frame, AV_FRAME_DATA_ICC_PROFILE);
  spec.tags.icc_profile.assign(profile.begin(), profile.end());
  Fraction& aspect = spec.pixel_aspect;
  if (frame.sample_aspect_ratio.num > 0 && frame.sample_aspect_ratio.den > 0) {
    av_reduce(&aspect.numerator, &aspect.denominator, frame.sample_aspect_ratio.num,
              frame.sample_aspect_ratio.den, 65535);
  }
  return spec;
}

/// Whether chroma must be brought to full size to stay in place when the picture is turned.
bool turns_unevenly(const PictureSpec& stored, Orientation orientation) {
  const bool is_odd = stored.size.width % 2 != 0 || stored.size.height % 2 != 0;
  const bool is_lopsided = stored.format.chroma_shift_x != stored.format.chroma_shift_y;
  return !orientation.is_upright() && (is_odd || (is_lopsided && orientation.transposes()));
}

Frame in_pixel_format(const AVFrame& frame, AVPixelFormat format) {
  return filtered(frame, std::string("format=") + av_get_pix_fmt_name(format));
}

Picture planar_picture(const AVFrame& stored, const PixelFormat& format) {
  Frame frame(allocated(av_frame_clone(&stored)));
  const AVPixFmtDescriptor& layout = layout_of(stored.format);
  const AVPixelFormat wanted = planar_format(format);
  if (is_jpeg_format(layout)) {  // The same planes as the format without the j.
    frame->format = av_get_pix_fmt(("yuv" + std::string(layout.name + 4)).c_str());
  }
  if (frame->format == wanted) return as_picture(std::move(frame), format);
  if (!is_interleaved(frame->format)) {
    // libswscale takes RGB to planar RGB by way of YUV, but interleaves it exactly.
    AVPixelFormat via = wanted;
    if (format.model == ColourModel::kRgb && format.depth == 8) {
      via = format.alpha ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24;
    }
    if (wanted == AV_PIX_FMT_NONE) via = AV_PIX_FMT_YA16;
    frame->color_range = AVCOL_RANGE_UNSPECIFIED;  // So that the levels stay as they are.
    frame = in_pixel_format(*frame, via);
    if (via == wanted) return as_picture(std::move(frame), format);
  }
  Picture picture = deinterleaved(*frame);
  picture.format.full_range = format.full_range;
  return picture;
}

}  // namespace

PictureSpec describe_frame(const AVFrame& frame) {
  PictureSpec spec = stored_spec(frame);
  const Orientation orientation = Orientation::of(frame);
  if (turns_unevenly(spec, orientation)) spec.format = without_subsampling(spec.format);
  if (orientation.transposes()) {
    std::swap(spec.size.width, spec.size.height);
    std::swap(spec.pixel_aspect.numerator, spec.pixel_aspect.denominator);
  }
  return spec;
}

TaggedPicture import_frame(const AVFrame& frame) {
  const PictureSpec stored = stored_spec(frame);
  const Orientation orientation = Orientation::of(frame);
  Picture picture = planar_picture(frame, stored.format);
  if (turns_unevenly(stored, orientation)) {
    picture = resample(picture, {.size = picture.size, .from_siting = stored.tags.siting});
  }
  return {turned_upright(picture, orientation), stored.tags, describe_frame(frame).pixel_aspect};
}

}  // namespace hazegen::av
