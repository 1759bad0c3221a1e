#include "kernels/sampling/seeing/linear_light.h"

#include <span>

#include "kernels/sampling/alpha.h"
#include "kernels/sampling/rgb_writer.h"
#include "kernels/simd/arithmetic.h"
#include "kernels/simd/samples.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/seeing/linear_light.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/seeing/transfer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

void load_levels(const LightCodec& codec, int y) {
  const Picture& picture = codec.picture;
  const PixelFormat& format = picture.format;
  for (int plane = 0; plane < format.planes(); ++plane) {
    float* const levels = codec.levels[plane];
    const bool is_chroma = format.is_chroma(plane);
    const bool is_halved = is_chroma && format.chroma_shift_x > 0;
    hazegen::load_row(codec.target, picture, plane, is_chroma ? y >> format.chroma_shift_y : y,
                      is_halved ? codec.subsampled : levels);
    for (int x = 0; is_halved && x < picture.size.width; x += kLanes) {
      store(Lookup(to_int(floor(columns(x) * 0.5f)))(codec.subsampled), levels + x);
    }
  }
}

void store_levels(const LightCodec& codec, int y, const Picture& picture) {
  const PixelFormat& format = picture.format;
  const int width = picture.size.width;
  for (int plane = 0; plane < format.planes(); ++plane) {
    const float* const levels = codec.levels[plane];
    if (!format.is_chroma(plane) || !format.is_subsampled()) {
      hazegen::store_row(codec.target, levels, picture, plane, y);
      continue;
    }
    const int rows_before = y & format.chroma_shift_y;
    if (rows_before == 0) std::copy_n(levels, width, +codec.upper[plane]);
    if (rows_before < format.chroma_shift_y && y + 1 < picture.size.height) continue;
    hazegen::average_rows(codec.target, Gain::of(codec.upper[plane]), Gain::of(levels),
                          format.chroma_shift_x > 0, width, codec.subsampled);
    hazegen::store_row(codec.target, codec.subsampled, picture, plane, y >> format.chroma_shift_y);
  }
}

/// Takes a row of one colour to light times its alpha, or back. The curve is made odd, since YUV
/// has colours outside the gamut.
template <bool kToLight, class Curve>
void convert_row(const PixelFormat& format, int width, const float* alphas, float* values) {
  const float clear = clear_alpha(format) / format.top_level();
  const Float per_highest = kToLight ? 1.0f : 1.0f / Curve::to_light(1.0f);
  for (int x = 0; x < width; x += kLanes) {
    const Float value = load(values + x);
    Float size = abs(value);
    Float cover = alphas ? load(alphas + x) : 1.0f;
    if (alphas && format.premultiplied) {
      // A glow has more colour than alpha, and counts as the highest value over a larger cover.
      cover = max(max(cover, size * per_highest), 1e-30f);
      size = size / cover;
    } else if (alphas && !kToLight) {
      size = select(cover > clear, size / cover, 0.0f);
      cover = 1.0f;
    }
    size = kToLight ? Curve::to_light(size) : Curve::to_value(size);
    store(Float(hn::CopySign(size.lanes, value.lanes)) * cover, values + x);
  }
}

template <bool kToLight>
void convert_colours(const LightCodec& codec, std::span<const Row> light) {
  const PixelFormat& format = codec.picture.format;
  const float* const alphas = format.alpha ? +light.back() : nullptr;
  with_curve(codec.transfer, [&]<class Curve>(Curve) {
    for (float* const values : light.first(format.colour_planes())) {
      convert_row<kToLight, Curve>(format, codec.picture.size.width, alphas, values);
    }
  });
}

/// How a plane's levels stand for its values: luma, blue or red less luma, a colour, or alpha.
struct Coding {
  Coding(const PixelFormat& format, int plane) {
    const Levels levels(format);
    const bool is_alpha = plane == format.colour_planes();
    zero = is_alpha ? 0 : format.is_chroma(plane) ? levels.neutral : levels.black;
    range = is_alpha                   ? format.top_level()
            : !format.is_chroma(plane) ? levels.luma_range
            : plane == 1               ? levels.cb_range
                                       : levels.cr_range;
  }

  float zero;
  float range;
};

}  // namespace

void read_light(const LightCodec& codec, int y) {
  const std::span<const Row> light = codec.light;
  const PixelFormat& format = codec.picture.format;
  const int width = codec.picture.size.width;
  load_levels(codec, y);
  for (int plane = 0; plane < format.planes(); ++plane) {
    float* const levels = codec.levels[plane];
    float* const values = light[plane];
    if (format.is_float()) std::transform(levels, levels + width, levels, to_finite);
    const Coding coding(format, plane);
    for (int x = 0; x < width; x += kLanes) {
      store((load(levels + x) - coding.zero) * (1 / coding.range), values + x);
    }
  }
  if (format.model == ColourModel::kYuv) {
    const auto kr = static_cast<float>(format.kr);
    const auto kb = static_cast<float>(format.kb);
    const RgbView colours(light.first<3>());
    for (int x = 0; x < width; x += kLanes) {
      const auto [luma, blue, red] = colours.get(x);
      colours.set(x,
                  {luma + red, luma - (red * kr + blue * kb) * (1 / (1 - kr - kb)), luma + blue});
    }
  }
  convert_colours<true>(codec, light);
}

void write_light(const LightCodec& codec, int y, Gain changed, const Picture& frame) {
  const std::span<const Row> light = codec.light;
  const PixelFormat& format = codec.picture.format;
  const int width = codec.picture.size.width;
  convert_colours<false>(codec, light);
  if (format.model == ColourModel::kYuv) {
    const auto kr = static_cast<float>(format.kr);
    const auto kb = static_cast<float>(format.kb);
    const RgbView colours(light.first<3>());
    for (int x = 0; x < width; x += kLanes) {
      const auto [r, g, b] = colours.get(x);
      const Float luma = r * kr + g * (1 - kr - kb) + b * kb;
      colours.set(x, {luma, b - luma, r - luma});
    }
  }
  load_levels(codec, y);
  const float clear = clear_alpha(format) / format.top_level();
  for (int plane = 0; plane < format.planes(); ++plane) {
    float* const levels = codec.levels[plane];
    const float* const values = light[plane];
    const Coding coding(format, plane);
    // A clear pixel has no colour to recover.
    const bool needs_alpha = format.has_straight_alpha() && plane < format.colour_planes();
    const Gain alphas = needs_alpha ? Gain::of(light.back()) : Gain{1};
    for (int x = 0; x < width; x += kLanes) {
      store(select((load(changed, x) > 0.0f) & (load(alphas, x) > (needs_alpha ? clear : 0)),
                   fma(load(values + x), coding.range, coding.zero), load(levels + x)),
            levels + x);
    }
  }
  store_levels(codec, y, frame);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

extern const Kernel<void(const LightCodec&, int)> read_light;

LightCodec::LightCodec(const FramePlan& plan, Picture of)
    : target(plan.target),
      transfer(plan.params().atmosphere.transfer),
      picture(std::move(of)),
      subsampled(picture.size.width) {
  for (int plane = 0; plane < picture.format.planes(); ++plane) {
    for (auto* rows : {&light, &levels, &upper}) rows->emplace_back(picture.size.width);
  }
}

Picture to_linear_light(const FramePlan& plan, const Picture& picture) {
  Picture linear = plan.pool.acquire(picture.size, LightPath::format_of_light(picture.format));
  for_each_band(plan.threads, picture.size.height, [&](Band band) {
    const LightCodec codec(plan, picture);
    for (int y = band.first; y < band.last; ++y) {
      read_light(plan.target, codec, y);
      for (int plane = 0; plane < linear.format.planes(); ++plane) {
        store_row(plan.target, codec.light[plane], linear, plane, y);
      }
    }
  });
  return linear;
}

}  // namespace hazegen

HAZEGEN_EXPORT(read_light)
HAZEGEN_EXPORT(write_light)
#endif
