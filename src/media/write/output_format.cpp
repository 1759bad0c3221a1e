#include "media/write/output_format.h"

#include <algorithm>
#include <vector>

#include "files/output_files.h"
#include "hazegen/param_spec.h"
#include "media/colour/convert.h"

namespace hazegen {
namespace {

struct ContainerKind {
  std::string_view extension;
  std::string_view name;
  Container container;
  std::vector<Codec> codecs;  ///< The usual one first.
};

const std::vector<ContainerKind>& container_kinds() {
  using enum Codec;
  static const std::vector<ContainerKind> kinds{
      {"mp4", "MP4", Container::kMp4, {kH264, kHevc, kVp9}},
      {"m4v", "MP4", Container::kMp4, {kH264, kHevc, kVp9}},
      {"mov", "MOV", Container::kMov, {kH264, kHevc, kProres, kProres4444}},
      {"mkv", "MKV", Container::kMatroska, {kH264, kHevc, kVp9, kProres, kProres4444, kFfv1}},
      {"webm", "WebM", Container::kWebm, {kVp9}},
      {"gif", "GIF", Container::kGif},
      {"y4m", "Y4M", Container::kY4m},
      {"png", "PNG", Container::kPng},
      {"flo", "Middlebury flow", Container::kFlo},
      {"exr", "EXR", Container::kExr}};
  return kinds;
}

const ContainerKind& kind_of(Container container) {
  return *std::ranges::find(container_kinds(), container, &ContainerKind::container);
}

std::vector<int> depths_of(const OutputFormat& format) {
  switch (format.codec) {
    case Codec::kH264: return {8, 10};
    case Codec::kHevc:
    case Codec::kVp9: return {8, 10, 12};
    case Codec::kProres:
    case Codec::kProres4444: return {10};
    case Codec::kFfv1: return {8, 9, 10, 12, 14, 16};
    case Codec::kAuto: break;
  }
  if (format.container == Container::kPng) return {8, 16};
  if (format.container == Container::kExr) return {16};  // Halves, in place of floats.
  if (format.container != Container::kY4m || format.path == kStandardStream) return {8};
  return {8, 9, 10, 12, 14, 16};
}

bool is_prores(Codec codec) { return codec == Codec::kProres || codec == Codec::kProres4444; }

/// VP9 has alpha at 8 bits alone.
bool has_8_bit_alpha(const OutputFormat& format) {
  return format.codec == Codec::kVp9 && format.container != Container::kMp4;
}

int stored_depth(const OutputFormat& format, const PictureSpec& source) {
  if (format.container == Container::kExr) return kFloatDepth;
  if (format.bit_depth) return *format.bit_depth;
  const int depth = source.tags.is_hdr() ? std::max(source.format.depth, 10) : source.format.depth;
  if (is_for_delivery(format.codec)) {
    // Phones and browsers play 10 bits in HEVC, and in the others only as HDR.
    return depth > 8 && (source.tags.is_hdr() || format.codec == Codec::kHevc) ? 10 : 8;
  }
  const std::vector<int> depths = depths_of(format);
  const auto enough = std::ranges::lower_bound(depths, depth);
  return enough == depths.end() ? depths.back() : *enough;
}

/// YUV with the source's matrix and range, or BT.709's for a source that has none.
PixelFormat as_yuv(const PixelFormat& source, int shift_x, int shift_y) {
  PixelFormat format = source.model == ColourModel::kYuv ? source : kYuv420;
  format.chroma_shift_x = shift_x;
  format.chroma_shift_y = shift_y;
  format.alpha = false;
  return format;
}

PixelFormat y4m_planes(const OutputFormat& format, const PixelFormat& source, int depth) {
  if (format.path == kStandardStream || source.model == ColourModel::kRgb)
    return as_yuv(source, 1, 1);
  PixelFormat planes = source;
  planes.alpha = source.alpha && source.model == ColourModel::kYuv && depth == 8;
  if (source.model == ColourModel::kGrey && depth == 14) return as_yuv(source, 1, 1);
  return planes.chroma_shift_x == 0 ? without_subsampling(planes) : planes;
}

PixelFormat ffv1_planes(const PixelFormat& source, int depth) {
  PixelFormat planes = source;
  if (planes.chroma_shift_x == 0) planes = without_subsampling(planes);
  // These have no grey or YUV format in FFmpeg's encoder.
  const bool is_deep_grey =
      source.model == ColourModel::kGrey && (source.alpha ? depth > 8 : depth == 14);
  const bool is_rare_alpha = source.model == ColourModel::kYuv && source.alpha && depth == 12;
  if (is_deep_grey || is_rare_alpha) planes = {.model = ColourModel::kRgb, .alpha = source.alpha};
  return planes;
}

PixelFormat stored_planes(const OutputFormat& format, const PixelFormat& source, int depth) {
  if (format.container == Container::kY4m) return y4m_planes(format, source, depth);
  if (format.codec == Codec::kFfv1) return ffv1_planes(source, depth);
  if (format.codec == Codec::kAuto) {
    const bool grey = source.model == ColourModel::kGrey && format.holds_one_picture();
    return {.model = grey ? ColourModel::kGrey : ColourModel::kRgb, .alpha = source.alpha};
  }
  // 4:2:0 whatever the source, since browsers and phones play nothing else.
  PixelFormat planes = as_yuv(source, 1, 1);
  bool holds_alpha = has_8_bit_alpha(format) && depth == 8;
  if (is_prores(format.codec)) {
    const bool full_chroma = format.codec == Codec::kProres4444 ||
                             (source.model == ColourModel::kYuv && source.chroma_shift_x == 0);
    planes = as_yuv(source, full_chroma ? 0 : 1, 0);
    planes.full_range = false;
    holds_alpha = true;
  }
  planes.alpha = source.alpha && holds_alpha;
  return planes.alpha ? without_subsampling(planes) : planes;
}

/// What the output cannot state is converted to BT.709, which pictures share as sRGB.
ColourTags stored_tags(const OutputFormat& format, const PictureSpec& source,
                       const PixelFormat& planes) {
  const ColourTags& given = source.tags;
  if (format.container == Container::kExr)
    return given.is_light ? given : ColourTags{.is_light = true};
  if (given.is_light) return {};
  const bool has_profile = !given.icc_profile.empty() && !given.is_hdr();
  if (format.container == Container::kPng && (has_profile || !given.png_chunks.empty()))
    return given;

  const bool is_tagged = format.codec != Codec::kAuto;
  if (given.is_hdr() && !(is_tagged && planes.depth > 8)) return {};
  const bool is_from_yuv = source.format.model == ColourModel::kYuv;
  ColourTags tags;
  if (given.is_hdr() ||
      (is_tagged && !has_profile && (is_from_yuv || planes.model != ColourModel::kYuv))) {
    tags.primaries = given.primaries;
    tags.transfer = given.transfer;
  }
  if (is_from_yuv || given.is_hdr())
    tags.matrix = is_from_yuv ? given.matrix : ColourTags::kUnspecified;
  if (planes.chroma_shift_x == source.format.chroma_shift_x &&
      planes.chroma_shift_y == source.format.chroma_shift_y) {
    tags.siting = given.siting;
  }
  return tags;
}

/// A ProRes frame can name BT.709, BT.601 and BT.2020, each by one number. FFmpeg writes any other
/// matrix as RGB.
int prores_matrix(int matrix) {
  if (matrix == ColourTags::kBt470) return ColourTags::kBt601;
  const bool is_named = matrix == ColourTags::kBt601 || matrix == ColourTags::kBt2020;
  return is_named ? matrix : ColourTags::kBt709;
}

}  // namespace

bool OutputFormat::can_hold(Codec wanted) const {
  return std::ranges::count(kind_of(container).codecs, wanted) > 0;
}

bool OutputFormat::can_hold_depth(int depth) const {
  return std::ranges::count(depths_of(*this), depth) > 0;
}

std::string OutputFormat::name() const {
  const std::string kind(path == kStandardStream ? "standard output" : kind_of(container).name);
  return codec == Codec::kAuto ? kind : std::string(codec_name(codec)) + " in " + kind;
}

std::optional<OutputFormat> format_for(const std::string& path) {
  if (path == "/dev/stdout") return OutputFormat{.path = std::string(kStandardStream)};
  OutputFormat format{.path = path};
  const auto kind =
      std::ranges::find(container_kinds(), extension_of(path), &ContainerKind::extension);
  if (kind == container_kinds().end())
    return is_stream(path) ? std::optional(format) : std::nullopt;
  format.container = kind->container;
  if (!kind->codecs.empty()) format.codec = kind->codecs.front();
  if (format.holds_one_picture()) format.pattern = FilePattern::parse(path);
  return format;
}

PictureSpec stored_spec(const OutputFormat& format, const PictureSpec& source) {
  PictureSpec stored = source;
  int depth = stored_depth(format, source);
  // FFV1 has alpha at neither depth.
  if (format.codec == Codec::kFfv1 && source.format.alpha && (depth == 9 || depth == 14))
    depth = 16;
  stored.format = stored_planes(format, source.format, depth);
  stored.format.depth = depth;
  stored.tags = stored_tags(format, source, stored.format);
  stored.format.premultiplied = stored.format.alpha && stored.tags.is_light;
  if (stored.format.model == ColourModel::kYuv) {
    set_matrix(stored, stored.tags.matrix);
    if (is_prores(format.codec)) set_matrix(stored, prores_matrix(stored.tags.matrix));
  }
  return stored;
}

PictureSpec with_channels(PictureSpec spec, OutputChannels channels) {
  if (channels == OutputChannels::kAuto) return spec;
  const bool is_grey = channels == OutputChannels::kGrey;
  if (is_grey != (spec.format.model == ColourModel::kGrey)) {
    spec.format = {.model = is_grey ? ColourModel::kGrey : ColourModel::kRgb,
                   .depth = spec.format.depth};
    spec.tags.matrix = ColourTags::kBt709;
  }
  // Data loaders take no notice of profiles, so the colours become sRGB.
  spec.tags.icc_profile.clear();
  spec.tags.png_chunks.clear();
  spec.format.alpha = channels == OutputChannels::kRgba;
  spec.format.premultiplied = spec.format.alpha && spec.tags.is_light;
  if (spec.format.alpha) spec.format = without_subsampling(spec.format);
  return spec;
}

bool is_for_delivery(Codec codec) {
  return codec == Codec::kH264 || codec == Codec::kHevc || codec == Codec::kVp9;
}

Size coded_size(const OutputFormat& format, Size size) {
  if (is_for_delivery(format.codec)) return {round_up(size.width, 2), round_up(size.height, 2)};
  return {is_prores(format.codec) ? round_up(size.width, 2) : size.width, size.height};
}

std::string_view codec_name(Codec codec) {
  return find_param("codec").choices[static_cast<size_t>(codec)];
}

}  // namespace hazegen
