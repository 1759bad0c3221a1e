#include "media/colour/convert.h"

#include <algorithm>

#include "media/av/ffmpeg.h"
#include "media/colour/icc.h"
#include "media/colour/resample.h"
#include "media/colour/tone_map.h"

extern "C" {
#include <libavutil/csp.h>
}

namespace hazegen {
namespace {

/// Even, and as many pixels as interpolating chroma and subsampling it again reach together.
constexpr int kChromaMargin = 8;

bool is_any_of(int code, std::initializer_list<int> codes) {
  return std::ranges::find(codes, code) != codes.end();
}

bool is_video(const ColourTags& tags) {
  return tags.is_hdr() || is_any_of(tags.transfer, {AVCOL_TRC_BT709, AVCOL_TRC_SMPTE170M,
                                                    AVCOL_TRC_BT2020_10, AVCOL_TRC_BT2020_12});
}

bool has_wide_gamut(const ColourTags& tags) {
  return tags.primaries >= AVCOL_PRI_FILM && tags.primaries <= AVCOL_PRI_SMPTE432;
}

/// Players show SDR video and sRGB pictures with the same levels, so one conversion gives both
/// sides the same curve: BT.1886's if it starts from video or ends in wider video, so that the way
/// back undoes it, and otherwise sRGB's.
int sdr_curve(const ColourTags& from, const ColourTags& to) {
  const bool widens = to.is_hdr() || (is_video(to) && has_wide_gamut(to));
  return (is_video(from) || widens) && !from.is_light && !to.is_light ? ColourTags::kBt709
                                                                      : ColourTags::kSrgb;
}

/// The tags with a transfer and primaries that zimg knows, and that are equal wherever nothing is
/// to be converted. The primaries of standard definition count as BT.709's, as in broadcasting.
ColourTags normalised(ColourTags tags, int sdr) {
  if (tags.is_hdr() || tags.is_light) tags.icc_profile.clear();
  const bool has_profile = !tags.icc_profile.empty();
  if (tags.is_hdr() && tags.primaries == ColourTags::kUnspecified) {
    tags.primaries = ColourTags::kBt2020;
  } else if (!has_wide_gamut(tags) || has_profile) {
    tags.primaries = ColourTags::kBt709;
  }
  const bool has_own_curve =
      tags.is_hdr() ||
      is_any_of(tags.transfer, {AVCOL_TRC_LINEAR, AVCOL_TRC_LOG, AVCOL_TRC_LOG_SQRT});
  if (!has_own_curve || has_profile) tags.transfer = sdr;
  if (tags.is_light) tags.transfer = ColourTags::kLinear;
  return tags;
}

/// The image in the integer RGB that profiles apply to.
Picture as_rgb_levels(const TaggedPicture& image, Size size, const ColourTags& tags, int depth) {
  const PixelFormat& format = image.picture.format;
  return transform(image, {size,
                           {.model = ColourModel::kRgb,
                            .depth = std::max(format.depth, depth) > 8 ? 16 : 8,
                            .alpha = format.alpha},
                           tags});
}

TaggedPicture tone_mapped(const TaggedPicture& image, const PictureSpec& to) {
  const ColourTags& tags = image.tags;
  if (!tags.is_light) return tone_map_hdr(image, to.size, to.tags.primaries);

  PictureSpec light{to.size, kRgbFloat, {.transfer = ColourTags::kLinear}};
  light.format.alpha = image.picture.format.alpha;
  light.format.premultiplied = light.format.alpha;
  const Picture scaled = transform(image, light, Smoothing::kSoft);
  return {tone_map_scene(scaled, tags, to.format.alpha), light.tags};
}

Picture convert_at_once(const TaggedPicture& from, const PictureSpec& to) {
  const int sdr = sdr_curve(from.tags, to.tags);
  TaggedPicture image{from.picture, normalised(from.tags, sdr)};
  const PictureSpec target{to.size, to.format, normalised(to.tags, sdr)};
  const std::string profile = image.tags.icc_profile;
  const bool changes_profile = profile != target.tags.icc_profile;

  if (changes_profile && differs_from_srgb(profile, image.picture.format.model)) {
    const Picture rgb = as_rgb_levels(image, to.size, image.tags, to.format.depth);
    image.picture = apply_profiles(rgb, profile, {});
  }
  const bool is_too_bright = image.tags.is_light || (image.tags.is_hdr() && !to.tags.is_hdr());
  if (is_too_bright && !to.tags.is_light) image = tone_mapped(image, target);
  if (changes_profile && differs_from_srgb(target.tags.icc_profile, ColourModel::kRgb)) {
    const Picture rgb = as_rgb_levels(image, to.size, target.tags, to.format.depth);
    image = {apply_profiles(rgb, {}, target.tags.icc_profile), target.tags};
  }
  // A sharp filter would ring far below black around highlights.
  return transform(image, target, image.tags.is_light ? Smoothing::kSoft : Smoothing::kSharp);
}

/// HDR is tone-mapped in floats, and a whole frame of those does not fit in the cache. So unless it
/// is scaled, it goes in overlapping bands, which give the same pixels.
Picture convert_colours(const TaggedPicture& from, const PictureSpec& to, Crop crop) {
  const Picture picture = cropped(from.picture, crop);
  const auto [width, height] = picture.size;
  constexpr int kBandRows = 96;
  // One size serves every band, and the last starts on an even row too.
  const Size band{width, kBandRows + 2 * kChromaMargin + height % 2};
  const bool is_tone_mapped = from.tags.is_hdr() && !to.tags.is_hdr() && !to.tags.is_light;
  if (!is_tone_mapped || picture.size != to.size || height <= band.height ||
      std::max(picture.format.chroma_shift_y, to.format.chroma_shift_y) > 1) {
    return convert_at_once({picture, from.tags}, to);
  }
  Picture result = Picture::allocate(to.size, to.format);
  for (int y = 0; y < height; y += kBandRows) {
    const int top = std::clamp(y - kChromaMargin, 0, height - band.height);
    const Picture converted =
        convert_at_once({part_of(picture, 0, top, band), from.tags}, {band, to.format, to.tags});
    const Size kept{width, std::min(kBandRows, height - y)};
    copy_rows(part_of(converted, 0, y - top, kept), part_of(result, 0, y, kept), 0, kept.height);
  }
  return result;
}

/// Drops what lies too far outside the window to affect it, which then costs nothing to convert.
void trim_around(Window& window, Picture& picture) {
  const int left = std::max(window.left - kChromaMargin, 0) / 2 * 2;
  const int top = std::max(window.top - kChromaMargin, 0) / 2 * 2;
  const int right = round_up(window.left + window.size.width + kChromaMargin, 2);
  const int bottom = round_up(window.top + window.size.height + kChromaMargin, 2);
  const Size kept{std::min(right, window.whole.width) - left,
                  std::min(bottom, window.whole.height) - top};
  picture = part_of(picture, left, top, kept);
  window = {kept, window.left - left, window.top - top, window.size};
}

}  // namespace

Picture convert(const TaggedPicture& from, const PictureSpec& to, Crop crop) {
  if (to.format.model == ColourModel::kGrey && from.picture.format.model == ColourModel::kYuv) {
    // By way of RGB, so that a colour gives the same grey whatever matrix it was stored with.
    PictureSpec rgb = to;
    rgb.format.model = ColourModel::kRgb;
    rgb.format.depth = std::max(to.format.depth, 16);
    rgb.format.full_range = true;
    return transform({convert_colours(from, rgb, crop)}, {to.size, to.format});
  }
  return convert_colours(from, to, crop);
}

Picture convert_part(const TaggedPicture& from, const PictureSpec& to, const Framing& framing) {
  if (!framing.window) return convert(from, to, framing.crop);
  TaggedPicture image = from;
  Window window = *framing.window;
  // A scene's light is tone-mapped by its brightest part, and so needs the whole.
  if (from.picture.size == window.whole && !from.tags.is_light) trim_around(window, image.picture);
  PictureSpec whole{window.whole, to.format, to.tags};
  const bool splits_chroma =
      ((window.left & to.format.chroma_shift_x) | (window.top & to.format.chroma_shift_y)) != 0;
  if (splits_chroma) whole.format = without_subsampling(to.format);
  const Picture part = part_of(convert(image, whole), window.left, window.top, window.size);
  return convert({part, to.tags}, to, framing.crop);
}

void set_matrix(PictureSpec& spec, int matrix) {
  if (!is_any_of(matrix, {AVCOL_SPC_BT709, AVCOL_SPC_FCC, AVCOL_SPC_BT470BG, AVCOL_SPC_SMPTE170M,
                          AVCOL_SPC_SMPTE240M, AVCOL_SPC_BT2020_NCL})) {
    matrix = spec.tags.primaries == ColourTags::kBt2020 ? ColourTags::kBt2020 : ColourTags::kBt709;
  }
  const AVLumaCoefficients& weights =
      *av_csp_luma_coeffs_from_avcsp(static_cast<AVColorSpace>(matrix));
  spec.tags.matrix = matrix;
  spec.format.kr = av_q2d(weights.cr);
  spec.format.kb = av_q2d(weights.cb);
}

}  // namespace hazegen
