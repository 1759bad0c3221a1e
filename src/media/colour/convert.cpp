#include "media/colour/convert.h"

#include "media/colour/recolour.h"
#include "media/colour/resample.h"
#include "media/colour/tone_map.h"

namespace hazegen {
namespace {

Picture in_format(const Picture& picture, const PixelFormat& format) {
  if (picture.format == format) return picture;
  return recolour(picture, format, format.alpha ? AlphaUse::kNone : AlphaUse::kMultiply);
}

/// Scales colours weighted by their alpha, so that hidden ones leave no fringe.
Picture scale_with_alpha(const Picture& picture, Size size) {
  PixelFormat deep = picture.format;
  deep.depth = 16;
  const Picture scaled = resample(recolour(picture, deep, AlphaUse::kMultiply),
                                  {.size = size, .smoothing = Smoothing::kSoft});
  return recolour(scaled, deep, AlphaUse::kDivide);
}

}  // namespace

Picture convert(const TaggedPicture& from, const PictureSpec& to, Crop crop) {
  Picture picture = cropped(from.picture, crop);
  if (picture.format.alpha && picture.size != to.size) picture = scale_with_alpha(picture, to.size);

  const Resampling to_final{.size = to.size,
                            .chroma_shift_x = to.format.chroma_shift_x,
                            .chroma_shift_y = to.format.chroma_shift_y,
                            .from_siting = from.tags.siting,
                            .to_siting = to.tags.siting};
  const bool maps_tones =
      (from.tags.is_hdr() && !to.tags.is_hdr()) || (from.tags.is_light && !to.tags.is_light);
  if (!maps_tones && !picture.format.alpha && planes_correspond(picture.format, to.format)) {
    return in_format(resample(picture, to_final), to.format);
  }

  picture = resample(picture, {.size = to.size, .from_siting = from.tags.siting});
  if (maps_tones) {
    picture =
        recolour(picture, {.model = ColourModel::kRgb, .depth = 16, .alpha = picture.format.alpha});
    tone_map(picture, from.tags);
  }
  return resample(in_format(picture, without_subsampling(to.format)), to_final);
}

}  // namespace hazegen
