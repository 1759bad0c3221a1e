#include "kernels/sampling/rgb_writer.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/rgb_writer.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/samples-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

template <class Sample>
void write_planar_rgb(const RgbRow& colours, const Picture& picture, int y) {
  const float top = picture.format.top_level();
  const int width = picture.size.width;
  for (int plane = 0; plane < 3; ++plane) {
    const float* const values = colours.channels[plane];
    const auto shown = [values](int x) HWY_ATTR { return saturate(load(values + x)); };
    store_each(width, shown, top, 0, picture.planes[plane].row<Sample>(y));
  }
}

/// Also leaves blue and red, less luma, in two rows, added to what is there if `accumulate`.
template <class Sample>
void write_luma(const RgbView colours, const Picture& picture, int y, bool accumulate, float* blue,
                float* red) {
  const Levels levels(picture.format);
  const auto kr = static_cast<float>(picture.format.kr);
  const auto kb = static_cast<float>(picture.format.kb);
  const int width = picture.size.width;
  const auto luma_at = [=](int x) HWY_ATTR {
    const Rgb colour = colours.get(x);
    const Float r = saturate(colour.r);
    const Float b = saturate(colour.b);
    const Float luma = r * kr + saturate(colour.g) * (1 - kr - kb) + b * kb;
    store(accumulate ? b - luma + load(blue + x) : b - luma, blue + x);
    store(accumulate ? r - luma + load(red + x) : r - luma, red + x);
    return luma;
  };
  store_each(width, luma_at, levels.luma_range, levels.black, picture.planes[0].row<Sample>(y));
}

/// A ¼ ½ ¼ filter centred on the even ones of two vectors of values.
HWY_INLINE Float halve(const float* values) {
  const Float left = even_and_odd(load(values - 1), load(values + kLanes - 1)).x;
  const auto [centre, right] = even_and_odd(load(values), load(values + kLanes));
  return (left + right) * 0.25f + centre * 0.5f;
}

template <class Sample>
void write_chroma(float* excess, float range, const Picture& picture, int plane, int y) {
  const float neutral = Levels(picture.format).neutral;
  const float highest = (picture.format.top_level() - neutral) / range;
  const bool halved = picture.format.chroma_shift_x != 0;
  const int width = picture.planes[plane].size.width;
  excess[-1] = excess[0];
  excess[picture.size.width] = excess[picture.size.width - 1];
  const auto chroma_at = [=](int x) HWY_ATTR {
    return min(halved ? halve(excess + 2 * x) : load(excess + x), highest);
  };
  store_each(width, chroma_at, range, neutral, picture.planes[plane].row<Sample>(y));
}

}  // namespace

void write_rgb(const RgbRow& colours, const Picture& picture, int y, float* blue, float* red) {
  const PixelFormat& format = picture.format;
  with_sample_type(format, [&]<class Sample>(Sample) HWY_ATTR {
    if (format.alpha) {
      std::fill_n(picture.planes[format.colour_planes()].row<Sample>(y), picture.size.width,
                  static_cast<Sample>(format.top_level()));
    }
    if (format.model == ColourModel::kRgb) return write_planar_rgb<Sample>(colours, picture, y);

    const int rows_before = y & format.chroma_shift_y;
    write_luma<Sample>(RgbView(colours), picture, y, rows_before > 0, blue, red);
    const bool chroma_is_whole =
        rows_before == format.chroma_shift_y || y + 1 == picture.size.height;
    if (format.model == ColourModel::kGrey || !chroma_is_whole) return;

    const Levels levels(format);
    const float share = rows_before > 0 ? 0.5f : 1.0f;
    write_chroma<Sample>(blue, levels.cb_range * share, picture, 1, y >> format.chroma_shift_y);
    write_chroma<Sample>(red, levels.cr_range * share, picture, 2, y >> format.chroma_shift_y);
  });
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

extern const Kernel<void(const RgbRow&, const Picture&, int, float*, float*)> write_rgb;

Levels::Levels(const PixelFormat& format) {
  const float top = format.top_level();
  const float unit = format.is_float() ? 0 : (top + 1) / 256;
  const float chroma_range = format.full_range ? top : 224 * unit;
  black = format.full_range ? 0 : 16 * unit;
  luma_range = format.full_range ? top : 219 * unit;
  neutral = 128 * unit;
  cb_range = chroma_range / static_cast<float>(2 - 2 * format.kb);
  cr_range = chroma_range / static_cast<float>(2 - 2 * format.kr);
}

RgbWriter::RgbWriter(Target target, const Picture& picture)
    : target_(target),
      picture_(picture),
      blue_excess_(picture.size.width),
      red_excess_(picture.size.width) {}

void RgbWriter::write(int y, const RgbRow& colours) {
  write_rgb(target_, colours, picture_, y, blue_excess_, red_excess_);
}

}  // namespace hazegen

HAZEGEN_EXPORT(write_rgb)
#endif
