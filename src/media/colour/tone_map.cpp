#include "media/colour/tone_map.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "media/av/filter_graph.h"
#include "media/av/frame_view.h"

namespace hazegen {
namespace {

// Light is counted in units of HDR's reference white (ITU-R BT.2408).
constexpr double kReferenceWhiteNits = 203;
constexpr double kHlgPeakNits = 1000;
constexpr int kMostLevel = 65535;
constexpr PixelFormat kLightFormat{.model = ColourModel::kRgb, .depth = 32};

template <class Curve>
std::vector<float> tabulate_curve(const Curve& curve) {
  std::vector<float> table(kMostLevel + 1);
  for (int i = 0; i <= kMostLevel; ++i) table[i] = static_cast<float>(curve(1.0 * i / kMostLevel));
  return table;
}

/// Displayed light (ITU-R BT.2100).
double pq_to_light(double signal) {
  const double root = std::pow(signal, 1 / 78.84375);
  const double ratio = std::max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root);
  return 10000 / kReferenceWhiteNits * std::pow(ratio, 1 / 0.1593017578125);
}

/// The scene's light, from 0 to 1 (ITU-R BT.2100).
double hlg_to_scene(double signal) {
  if (signal <= 0.5) return signal * signal / 3;
  return (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

float look_up(const std::vector<float>& table, float value) {
  return table[static_cast<size_t>(std::clamp(value, 0.F, 1.F) * kMostLevel)];
}

void light_to_srgb(const Picture& rgb) {
  static const std::vector<float> srgb = tabulate_curve([](double light) {
    return std::round(kMostLevel * (light < 0.0031308 ? 12.92 * light
                                                      : 1.055 * std::pow(light, 1 / 2.4) - 0.055));
  });
  for (int i = 0; i < 3; ++i) {
    for (int y = 0; y < rgb.size.height; ++y) {
      for (std::uint16_t& level : std::span(rgb.planes[i].row<std::uint16_t>(y), rgb.size.width)) {
        level = static_cast<std::uint16_t>(srgb[level]);
      }
    }
  }
}

/// Linear light with BT.709's primaries.
Picture to_light(const Picture& rgb, const ColourTags& tags) {
  static const std::vector<float> pq = tabulate_curve(pq_to_light);
  static const std::vector<float> hlg = tabulate_curve(hlg_to_scene);
  static const std::vector<float> hlg_gain = tabulate_curve(
      [](double luma) { return kHlgPeakNits / kReferenceWhiteNits * std::pow(luma, 0.2); });

  const bool is_hlg = tags.transfer == ColourTags::kHlg;
  const std::vector<float>& linear = is_hlg ? hlg : pq;
  Picture out = Picture::allocate(rgb.size, kLightFormat);
  for (int y = 0; y < rgb.size.height; ++y) {
    const std::array rows{rgb.planes[0].row<std::uint16_t>(y), rgb.planes[1].row<std::uint16_t>(y),
                          rgb.planes[2].row<std::uint16_t>(y)};
    for (int x = 0; x < rgb.size.width; ++x) {
      const float r = linear[rows[0][x]];
      const float g = linear[rows[1][x]];
      const float b = linear[rows[2][x]];
      std::array light{r, g, b};
      if (tags.primaries != ColourTags::kBt709) {  // From BT.2020 (ITU-R BT.2407).
        light = {1.6605F * r - 0.5876F * g - 0.0729F * b, -0.1246F * r + 1.1329F * g - 0.0083F * b,
                 -0.0182F * r - 0.1006F * g + 1.1188F * b};
      }
      const float gain = is_hlg ? look_up(hlg_gain, 0.2627F * r + 0.6780F * g + 0.0593F * b) : 1;
      for (int i = 0; i < 3; ++i) out.planes[i].row<float>(y)[x] = std::max(gain * light[i], 0.F);
    }
  }
  return out;
}

void light_to_bt1886(const Picture& light, const Picture& rgb) {
  // Indexed by the square root of light, which keeps the shadows' steps small.
  static const std::vector<float> bt1886 =
      tabulate_curve([](double root) { return std::round(kMostLevel * std::pow(root, 2 / 2.4)); });
  for (int i = 0; i < 3; ++i) {
    for (int y = 0; y < rgb.size.height; ++y) {
      std::ranges::transform(std::span(light.planes[i].row<float>(y), rgb.size.width),
                             rgb.planes[i].row<std::uint16_t>(y), [](float value) {
                               return static_cast<std::uint16_t>(look_up(bt1886, std::sqrt(value)));
                             });
    }
  }
}

}  // namespace

void tone_map(const Picture& rgb, const ColourTags& tags) {
  if (tags.is_light) return light_to_srgb(rgb);
  const av::Frame light = av::as_frame(to_light(rgb, tags));
  light->color_trc = AVCOL_TRC_LINEAR;
  // Light up to half of white stays as it is, and PQ's peak becomes white. With no desaturation the
  // three channels get one gain, which keeps the hue.
  av::Frame mapped = av::filtered(*light, "tonemap=mobius:param=0.5:peak=49.26:desat=0");
  light_to_bt1886(av::as_picture(std::move(mapped), kLightFormat), rgb);
}

}  // namespace hazegen
