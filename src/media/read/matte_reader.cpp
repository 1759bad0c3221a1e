#include "media/read/matte_reader.h"

#include <algorithm>
#include <span>

#include "media/colour/recolour.h"
#include "media/colour/resample.h"

namespace hazegen {
namespace {

Picture alpha_as_matte(const Picture& picture) {
  return recolour(plane_as_grey(picture, picture.format.colour_planes()), kMatteFormat);
}

Picture luma_as_matte(const Picture& picture) {
  if (picture.format.model != ColourModel::kYuv) return recolour(picture, kMatteFormat);
  Picture luma = plane_as_grey(picture, 0);
  luma.format.full_range = picture.format.full_range;
  return recolour(luma, kMatteFormat);
}

bool has_transparency(const Picture& picture) {
  if (!picture.format.alpha) return false;
  const Picture alpha = alpha_as_matte(picture);
  for (int y = 0; y < alpha.size.height; ++y) {
    const std::span row(alpha.planes[0].row<std::uint16_t>(y), alpha.size.width);
    if (std::ranges::min(row) < UINT16_MAX) return true;
  }
  return false;
}

}  // namespace

MatteReader::MatteReader(const std::string& path, const MatteFraming& framing,
                         const ReaderOptions& options)
    : reader_(path, options) {
  const bool starts_transparent =
      reader_.info().picture.format.alpha && has_transparency(reader_.upcoming_picture());
  reader_.convert_with([framing, starts_transparent](const TaggedPicture& frame) {
    const Picture& picture = frame.picture;
    const bool uses_alpha =
        picture.format.alpha && (starts_transparent || has_transparency(picture));
    const Picture matte = uses_alpha ? alpha_as_matte(picture) : luma_as_matte(picture);
    return resample(cropped(matte, framing.crop),
                    {.size = framing.size, .smoothing = Smoothing::kSoft});
  });
}

}  // namespace hazegen
