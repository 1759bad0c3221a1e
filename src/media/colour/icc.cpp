#include "media/colour/icc.h"

#include <lcms2.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

namespace hazegen {
namespace {

using IccProfile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using IccTransform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

IccProfile open_profile(const std::string& bytes) {
  return {bytes.empty() ? cmsCreate_sRGBProfile()
                        : cmsOpenProfileFromMem(bytes.data(), static_cast<unsigned>(bytes.size())),
          cmsCloseProfile};
}

bool is_for_grey(const IccProfile& profile) {
  return cmsGetColorSpace(profile.get()) == cmsSigGrayData;
}

/// Between interleaved RGB pixels. A profile for grey reads the first channel. Null on failure.
IccTransform link_profiles(const IccProfile& from, const IccProfile& to, int bytes, bool is_exact) {
  const cmsUInt32Number rgb = COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | BYTES_SH(bytes);
  const cmsUInt32Number grey =
      COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(2) | BYTES_SH(bytes);
  return {cmsCreateTransform(from.get(), is_for_grey(from) ? grey : rgb, to.get(), rgb,
                             INTENT_PERCEPTUAL, is_exact ? cmsFLAGS_NOOPTIMIZE : 0),
          cmsDeleteTransform};
}

}  // namespace

bool differs_from_srgb(const std::string& profile, ColourModel model) {
  if (profile.empty()) return false;
  const IccProfile opened = open_profile(profile);
  const bool is_grey = model == ColourModel::kGrey;
  if (!opened || is_for_grey(opened) != is_grey) return false;
  const IccTransform link = link_profiles(opened, open_profile({}), 1, true);
  if (!link) return false;

  // Five greys, then three colours.
  constexpr std::array<std::uint8_t, 24> kProbes{12, 12,  12,  32,  32,  32,  64,  64,
                                                 64, 128, 128, 128, 224, 224, 224, 220,
                                                 70, 70,  70,  220, 70,  70,  70,  220};
  std::array<std::uint8_t, 24> shown = kProbes;
  cmsDoTransform(link.get(), kProbes.data(), shown.data(), is_grey ? 5 : 8);
  return !std::ranges::equal(kProbes, shown, [](int a, int b) { return std::abs(a - b) <= 1; });
}

Picture apply_profiles(const Picture& rgb, const std::string& from, const std::string& to) {
  const int bytes = rgb.format.bytes_per_sample();
  // At 16 bits, the fast way is a coarse table that bends colours near the edge of the gamut.
  const IccTransform link = link_profiles(open_profile(from), open_profile(to), bytes, bytes > 1);
  if (!link) throw Error("cannot convert between the ICC profiles of two frames");

  Picture result = Picture::allocate(rgb.size, rgb.format);
  const Size row{rgb.size.width, 1};
  const Picture colours = colours_of(rgb);
  const Picture converted = colours_of(result);
  std::vector<std::uint16_t> pixels(size_t{3} * row.width);
  const auto interleaved = ImageView::interleaved(pixels.data(), row, colours.format);
  for (int y = 0; y < rgb.size.height; ++y) {
    copy_image(view_of(part_of(colours, 0, y, row)), interleaved);
    cmsDoTransform(link.get(), pixels.data(), pixels.data(), row.width);
    copy_image(interleaved, view_of(part_of(converted, 0, y, row)));
  }
  if (rgb.format.alpha) copy_rows(rgb.planes[3], result.planes[3], bytes, 0, rgb.size.height);
  return result;
}

std::string make_profile(ColourModel model, std::optional<double> gamma,
                         const std::optional<Chromaticities>& chromaticities) {
  const IccProfile srgb = open_profile({});
  const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
      gamma ? cmsBuildGamma(nullptr, *gamma)
            : cmsDupToneCurve(static_cast<cmsToneCurve*>(cmsReadTag(srgb.get(), cmsSigRedTRCTag))),
      cmsFreeToneCurve);
  const Chromaticities xy = chromaticities.value_or(kSrgbChromaticities);
  const cmsCIExyY white{xy[0], xy[1], 1};
  const cmsCIExyYTRIPLE primaries{{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
  cmsToneCurve* const curves[] = {curve.get(), curve.get(), curve.get()};
  const IccProfile profile(model == ColourModel::kGrey
                               ? cmsCreateGrayProfile(cmsD50_xyY(), curve.get())
                               : cmsCreateRGBProfile(&white, &primaries, curves),
                           cmsCloseProfile);
  cmsUInt32Number size = 0;
  if (!profile || cmsSaveProfileToMem(profile.get(), nullptr, &size) == 0) return {};
  std::string bytes(size, '\0');
  cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
  // The time of making would set equal profiles apart.
  bytes.replace(offsetof(cmsICCHeader, date), sizeof(cmsDateTimeNumber), sizeof(cmsDateTimeNumber),
                '\0');
  return bytes;
}

}  // namespace hazegen
