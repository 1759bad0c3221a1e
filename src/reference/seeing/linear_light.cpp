#include "reference/seeing/linear_light.h"

#include "reference/pixels.h"

namespace hazegen::reference {
namespace {

// BT.2100's constants. White is 203 cd/m² in PQ, and 75% of the signal in HLG.
constexpr double kPqPeak = 10000.0 / 203;
constexpr double kPqM1 = 0.1593017578125;
constexpr double kPqM2 = 78.84375;
constexpr double kPqC1 = 0.8359375;
constexpr double kPqC2 = 18.8515625;
constexpr double kPqC3 = 18.6875;
constexpr double kHlgWhite = 3.1796;
constexpr double kHlgA = 0.17883277;
constexpr double kHlgB = 0.28466892;
constexpr double kHlgC = 0.55991073;

double decoded(Transfer transfer, double x) {
  if (transfer == Transfer::kLinear) return x;
  if (transfer == Transfer::kPq) {
    const double root = std::pow(std::min(x, 1.25), 1 / kPqM2);
    return kPqPeak * std::pow(std::max(root - kPqC1, 0.0) / (kPqC2 - kPqC3 * root), 1 / kPqM1);
  }
  if (transfer == Transfer::kHlg) {
    return (x < 0.5 ? 4 * x * x : std::exp((std::min(x, 2.0) - kHlgC) / kHlgA) + kHlgB) / kHlgWhite;
  }
  return x < 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4);
}

double encoded(Transfer transfer, double x) {
  if (transfer == Transfer::kLinear) return x;
  if (transfer == Transfer::kPq) {
    const double root = std::pow(x / kPqPeak, kPqM1);
    return std::pow((kPqC1 + kPqC2 * root) / (1 + kPqC3 * root), kPqM2);
  }
  if (transfer == Transfer::kHlg) {
    x *= kHlgWhite;
    return x < 1 ? std::sqrt(x) / 2 : kHlgA * std::log(x - kHlgB) + kHlgC;
  }
  return x < 0.0031308 ? x * 12.92 : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
}

/// Takes the colours to light times their alpha, or back. The curve is made odd.
Light converted(bool to_light, Transfer transfer, const PixelFormat& format, Light light) {
  const double alpha = format.alpha ? light[format.colour_planes()] : 1;
  const double top = format.top_level();
  const auto curve = [&](double x) {
    return std::copysign((to_light ? decoded : encoded)(transfer, std::abs(x)), x);
  };
  for (int i = 0; i < format.colour_planes(); ++i) {
    if (format.alpha && format.premultiplied) {
      // A glow has more colour than alpha, and counts as the highest value over a larger cover.
      const double cover =
          std::max(alpha, std::abs(light[i]) / (to_light ? 1 : decoded(transfer, 1)));
      light[i] = cover > 0 ? curve(light[i] / cover) * cover : 0;
    } else {
      light[i] = to_light ? curve(light[i]) * alpha
                          : curve(unpremultiplied(format, light[i] * top, alpha * top, 0));
    }
  }
  return light;
}

/// The level of 0 in a plane, and the levels in a unit.
std::pair<double, double> coding(const PixelFormat& format, int plane) {
  if (plane == format.colour_planes()) return {0, format.top_level()};
  return {zero_level(format, plane), levels_per_unit(format, plane)};
}

/// A clear pixel keeps its `own` colour.
double level_of_light(const PixelFormat& format, Transfer transfer, const Light& light, int plane,
                      double own) {
  Light values = converted(false, transfer, format, light);
  if (format.model == ColourModel::kYuv) {
    const auto [r, g, b, alpha] = values;
    const auto [luma, blue, red] = colour_differences(format, {r, g, b});
    values = {luma, blue, red, alpha};
  }
  const auto [zero, unit] = coding(format, plane);
  const double value = zero + unit * values[plane];
  if (!format.has_straight_alpha() || plane == format.colour_planes()) return value;
  const double alpha = values[format.colour_planes()] * format.top_level();
  return unpremultiplied(format, value * alpha, alpha, own);
}

}  // namespace

Light light_at(const Picture& picture, Transfer transfer, int x, int y) {
  const PixelFormat& format = picture.format;
  Light light{};
  for (int plane = 0; plane < format.planes(); ++plane) {
    const auto [zero, unit] = coding(format, plane);
    const Size sample = format.plane_size({x + 1, y + 1}, plane);
    light[plane] =
        (finite(level(picture, plane, sample.width - 1, sample.height - 1)) - zero) / unit;
  }
  if (format.model == ColourModel::kYuv) {
    const auto [luma, blue, red, alpha] = light;
    light = {luma + red, luma - (format.kr * red + format.kb * blue) / (1 - format.kr - format.kb),
             luma + blue, alpha};
  }
  return converted(true, transfer, format, light);
}

void write_light(const Grid<Light>& light, const Grid<double>& changed, Transfer transfer,
                 const Picture& picture) {
  const PixelFormat& format = picture.format;
  const auto level_at = [&](int plane, int x, int y, double own) {
    return changed.at(x, y) > 0 ? level_of_light(format, transfer, light.at(x, y), plane, own)
                                : own;
  };
  for (int plane = 0; plane < format.planes(); ++plane) {
    const auto [wide, tall] = chroma_shift(format, plane);
    for (int y = 0; y < picture.planes[plane].size.height; ++y) {
      for (int x = 0; x < picture.planes[plane].size.width; ++x) {
        double sum = 0;
        for (const int down : {0, tall}) {
          for (const int right : {0, wide}) {
            sum += level_at(plane, (x << wide) + right, (y << tall) + down,
                            level(picture, plane, x, y));
          }
        }
        set_level(picture, plane, x, y, sum / 4);
      }
    }
  }
}

}  // namespace hazegen::reference
