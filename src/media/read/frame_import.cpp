#include "media/read/frame_import.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>

#include "media/av/filter_graph.h"
#include "media/av/frame_view.h"
#include "media/colour/recolour.h"
#include "media/colour/resample.h"
#include "media/read/picture_file.h"

namespace hazegen::av {
namespace {

struct Orientation {
  bool transposes = false;
  std::string filters;  ///< Empty for a frame that is upright.
};

// The matrix takes a stored (x, y) to the shown (ax + cy, bx + dy). Its nearest quarter turn is
// used.
Orientation orientation_of(const AVFrame& frame) {
  const AVFrameSideData* const side = av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX);
  std::array<std::int32_t, 9> matrix{};
  if (!side || side->size < sizeof matrix) return {};
  std::memcpy(matrix.data(), side->data, sizeof matrix);
  const double a = matrix[0];
  const double b = matrix[1];
  const double c = matrix[3];
  const double d = matrix[4];
  if (std::abs(b) > std::abs(a)) {
    constexpr const char* kTurns[2][2] = {{"cclock_flip", "cclock"}, {"clock", "clock_flip"}};
    return {true, std::string("transpose=") + kTurns[c < 0 ? 1 : 0][b < 0 ? 1 : 0]};
  }
  constexpr const char* kFlips[2][2] = {{"", "vflip"}, {"hflip", "hflip,vflip"}};
  return {false, kFlips[a < 0 ? 1 : 0][d < 0 ? 1 : 0]};
}

std::span<const std::uint32_t> palette_of(const AVFrame& frame) {
  if (frame.format != AV_PIX_FMT_PAL8) return {};
  return {reinterpret_cast<const std::uint32_t*>(frame.data[1]), AVPALETTE_COUNT};
}

bool is_jpeg_format(const AVPixFmtDescriptor& layout) {
  return std::string_view(layout.name).starts_with("yuvj");
}

const AVPixFmtDescriptor& stored_layout(const AVFrame& frame) {
  return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
}

bool is_float(const AVFrame& frame) {
  return (stored_layout(frame).flags & AV_PIX_FMT_FLAG_FLOAT) != 0;
}

/// The nearest planar format that holds all of the frame.
PixelFormat nearest_format(const AVFrame& frame) {
  if (frame.format == AV_PIX_FMT_PAL8) {
    const auto is_clear = [](std::uint32_t colour) { return colour >> 24 != 0xff; };
    return {.model = ColourModel::kRgb, .alpha = std::ranges::any_of(palette_of(frame), is_clear)};
  }
  const AVPixFmtDescriptor& layout = stored_layout(frame);
  PixelFormat format{.depth = std::clamp(layout.comp[0].depth, 8, 16),
                     .alpha = (layout.flags & AV_PIX_FMT_FLAG_ALPHA) != 0};
  if (layout.nb_components < 3) {
    format.model = ColourModel::kGrey;
    format.full_range = frame.color_range != AVCOL_RANGE_MPEG;
  } else if ((layout.flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_BAYER)) != 0 ||
             std::string_view(layout.name).starts_with("xyz")) {
    format.model = ColourModel::kRgb;
  } else {
    format.full_range = frame.color_range == AVCOL_RANGE_JPEG || is_jpeg_format(layout);
    format.chroma_shift_x = format.alpha || layout.log2_chroma_w == 0 ? 0 : 1;
    format.chroma_shift_y = format.alpha || layout.log2_chroma_h == 0 ? 0 : 1;
  }
  return format;
}

/// Settles the matrix of a YUV frame, and the weights that it stands for.
void resolve_matrix(const AVFrame& frame, PictureSpec& spec) {
  struct Weights {
    int matrix;
    double kr;
    double kb;
  };
  constexpr Weights kKnown[] = {
      {AVCOL_SPC_BT709, 0.2126, 0.0722},    {AVCOL_SPC_FCC, 0.30, 0.11},
      {AVCOL_SPC_BT470BG, 0.299, 0.114},    {AVCOL_SPC_SMPTE170M, 0.299, 0.114},
      {AVCOL_SPC_SMPTE240M, 0.212, 0.087},  {AVCOL_SPC_BT2020_NCL, 0.2627, 0.0593},
      {AVCOL_SPC_BT2020_CL, 0.2627, 0.0593}};
  const auto* weights = std::ranges::find(kKnown, frame.colorspace, &Weights::matrix);
  if (weights == std::end(kKnown)) {
    const int assumed = spec.tags.is_hdr() ? AVCOL_SPC_BT2020_NCL : assumed_matrix(spec.size);
    weights = std::ranges::find(kKnown, assumed, &Weights::matrix);
  }
  spec.tags.matrix = weights->matrix;
  spec.format.kr = weights->kr;
  spec.format.kb = weights->kb;
}

/// The frame as it is stored, before it is turned upright.
PictureSpec stored_spec(const AVFrame& frame) {
  PictureSpec spec{.size = {frame.width, frame.height}, .format = nearest_format(frame)};
  const auto known = [](int code) {
    return code == 0 || code == 3 ? ColourTags::kUnspecified : code;
  };
  spec.tags.primaries = known(frame.color_primaries);
  spec.tags.transfer = known(frame.color_trc);
  spec.tags.is_light = is_float(frame);
  // FFmpeg reports a PNG's gamma as text, and writes it from the transfer.
  if (const AVDictionaryEntry* gamma = av_dict_get(frame.metadata, "gamma", nullptr, 0)) {
    if (gamma->value == std::string_view("100000/100000")) spec.tags.transfer = AVCOL_TRC_LINEAR;
  }
  if (spec.format.model == ColourModel::kYuv) resolve_matrix(frame, spec);
  if (frame.chroma_location == AVCHROMA_LOC_CENTER) spec.tags.siting = ChromaSiting::kCentre;
  if (frame.chroma_location == AVCHROMA_LOC_TOPLEFT) spec.tags.siting = ChromaSiting::kTopLeft;
  if (const AVFrameSideData* icc = av_frame_get_side_data(&frame, AV_FRAME_DATA_ICC_PROFILE)) {
    spec.tags.icc_profile.assign(icc->data, icc->data + icc->size);
  }
  Fraction& aspect = spec.pixel_aspect;
  if (frame.sample_aspect_ratio.num > 0 && frame.sample_aspect_ratio.den > 0) {
    av_reduce(&aspect.numerator, &aspect.denominator, frame.sample_aspect_ratio.num,
              frame.sample_aspect_ratio.den, 65535);
  }
  return spec;
}

/// Whether chroma must be brought to full size to stay in place when the picture is turned.
bool turns_unevenly(const PictureSpec& stored, const Orientation& orientation) {
  const bool is_odd = stored.size.width % 2 != 0 || stored.size.height % 2 != 0;
  const bool is_lopsided = stored.format.chroma_shift_x != stored.format.chroma_shift_y;
  return !orientation.filters.empty() && (is_odd || (is_lopsided && orientation.transposes));
}

Frame in_pixel_format(const AVFrame& frame, AVPixelFormat format) {
  return filtered(frame, std::string("format=") + av_get_pix_fmt_name(format));
}

Picture planar_picture(const AVFrame& stored, const PixelFormat& format) {
  Frame frame(allocated(av_frame_clone(&stored)));
  const AVPixFmtDescriptor& layout = stored_layout(stored);
  const AVPixelFormat wanted = planar_format(format);
  if (is_jpeg_format(layout)) {  // The same planes as the format without the j.
    frame->format = av_get_pix_fmt(("yuv" + std::string(layout.name + 4)).c_str());
  }
  if (frame->format == wanted) return as_picture(std::move(frame), format);

  PixelFormat floats = format;
  floats.depth = 32;
  if (is_float(*frame) && planar_format(floats) != AV_PIX_FMT_NONE) {
    frame = in_pixel_format(*frame, planar_format(floats));
    // EXR's colours are already multiplied by its alpha.
    return recolour(as_picture(std::move(frame), floats), format, AlphaUse::kDivide);
  }
  if (!as_interleaved(*frame)) {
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
  Picture picture = deinterleave(as_interleaved(*frame).value());
  picture.format.full_range = format.full_range;
  return picture;
}

/// Plane by plane, so that no filter needs to know the format.
Picture turned(const Picture& picture, const Orientation& orientation) {
  Picture result{.format = picture.format};
  auto planes = std::make_shared<std::array<Picture, 4>>();
  for (int i = 0; i < picture.format.planes(); ++i) {
    Picture grey = plane_as_grey(picture, i);
    grey.format.depth = 8 * grey.format.bytes_per_sample();
    (*planes)[i] = as_picture(filtered(*as_frame(grey), orientation.filters), grey.format);
    result.planes[i] = (*planes)[i].planes[0];
  }
  result.size = result.planes[0].size;
  result.storage = std::move(planes);
  return result;
}

}  // namespace

PictureSpec describe_frame(const AVFrame& frame) {
  PictureSpec spec = stored_spec(frame);
  const Orientation orientation = orientation_of(frame);
  if (turns_unevenly(spec, orientation)) spec.format = without_subsampling(spec.format);
  if (orientation.transposes) {
    std::swap(spec.size.width, spec.size.height);
    std::swap(spec.pixel_aspect.numerator, spec.pixel_aspect.denominator);
  }
  return spec;
}

TaggedPicture import_frame(const AVFrame& frame) {
  const PictureSpec stored = stored_spec(frame);
  const Orientation orientation = orientation_of(frame);
  Picture picture = planar_picture(frame, stored.format);
  if (is_premultiplied(frame) && !is_float(frame)) {
    picture = recolour(picture, picture.format, AlphaUse::kDivide);
  }
  if (turns_unevenly(stored, orientation)) {
    picture = resample(picture, {.size = picture.size, .from_siting = stored.tags.siting});
  }
  if (!orientation.filters.empty()) picture = turned(picture, orientation);
  return {picture, stored.tags};
}

}  // namespace hazegen::av
