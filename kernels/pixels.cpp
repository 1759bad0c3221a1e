#include "kernels/pixels.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pixels.cpp"
#include <hwy/foreach_target.h>

#include "kernels/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// Calls `work` with a value of the type that holds samples of this depth.
template <class Work>
HWY_INLINE void with_sample_type(int depth, const Work& work) {
  if (depth == 8) {
    work(std::uint8_t{});
  } else {
    work(std::uint16_t{});
  }
}

template <class Sample>
HWY_INLINE Float load_samples(const Sample* samples) {
  return to_float(hn::PromoteTo(IntTag{}, hn::LoadU(hn::Rebind<Sample, IntTag>{}, samples)));
}

/// Stores value·scale + zero, which must be in range. `zero` is a whole number.
template <class Sample>
HWY_INLINE void store_samples(Float value, float scale, float zero, Sample* samples) {
  const hn::Rebind<Sample, IntTag> tag;
  const Float rounded = fma(value, scale, zero + kRounder);
  hn::StoreU(hn::TruncateTo(tag, hn::BitCast(BitsTag{}, rounded.lanes)), tag, samples);
}

float top_level(int depth) { return static_cast<float>((1 << depth) - 1); }

template <class Sample>
void write_planar_rgb(const RgbRow& colours, const Picture& picture, int y) {
  const float top = top_level(picture.format.depth);
  const int width = picture.size.width;
  for (int plane = 0; plane < 3; ++plane) {
    const float* const values = colours.channels[plane];
    auto* const samples = picture.planes[plane].row<Sample>(y);
    for (int x = 0; x < width; x += kLanes) {
      store_samples(saturate(load(values + x)), top, 0, samples + x);
    }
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
  auto* const samples = picture.planes[0].row<Sample>(y);
  for (int x = 0; x < width; x += kLanes) {
    const Rgb colour = colours.get(x);
    const Float r = saturate(colour.r);
    const Float b = saturate(colour.b);
    const Float luma = r * kr + saturate(colour.g) * (1 - kr - kb) + b * kb;
    store_samples(luma, levels.luma_range, levels.black, samples + x);
    store(accumulate ? b - luma + load(blue + x) : b - luma, blue + x);
    store(accumulate ? r - luma + load(red + x) : r - luma, red + x);
  }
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
  const float highest = (top_level(picture.format.depth) - neutral) / range;
  const bool halved = picture.format.chroma_shift_x != 0;
  const int width = picture.planes[plane].size.width;
  auto* const samples = picture.planes[plane].row<Sample>(y);
  excess[-1] = excess[0];
  excess[picture.size.width] = excess[picture.size.width - 1];
  for (int x = 0; x < width; x += kLanes) {
    const Float value = halved ? halve(excess + 2 * x) : load(excess + x);
    store_samples(min(value, highest), range, neutral, samples + x);
  }
}

}  // namespace

void load_row(const Plane& plane, int y, int depth, float* values) {
  with_sample_type(depth, [&]<class Sample>(Sample) HWY_ATTR {
    const auto* const samples = plane.row<Sample>(y);
    const int whole = plane.size.width / kLanes * kLanes;
    for (int x = 0; x < whole; x += kLanes) store(load_samples(samples + x), values + x);
    // An input's rows are not padded.
    Sample rest[kLanes] = {};
    std::copy(samples + whole, samples + plane.size.width, rest);
    store(load_samples(rest), values + whole);
  });
}

void store_row(const float* levels, const Plane& plane, int y, int depth) {
  with_sample_type(depth, [=]<class Sample>(Sample) HWY_ATTR {
    auto* const samples = plane.row<Sample>(y);
    const float* const from = levels;
    const float top = top_level(depth);
    const int width = plane.size.width;
    for (int x = 0; x < width; x += kLanes) {
      store_samples(clamp(load(from + x), 0.0f, top), 1, 0, samples + x);
    }
  });
}

void write_rgb(const RgbRow& colours, const Picture& picture, int y, float* blue, float* red) {
  const PixelFormat& format = picture.format;
  with_sample_type(format.depth, [&]<class Sample>(Sample) HWY_ATTR {
    if (format.alpha) {
      std::fill_n(picture.planes[format.colour_planes()].row<Sample>(y), picture.size.width,
                  static_cast<Sample>(top_level(format.depth)));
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
  const auto unit = static_cast<float>(1 << (format.depth - 8));
  const float top = 256 * unit - 1;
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

HAZEGEN_EXPORT(load_row)
HAZEGEN_EXPORT(store_row)
HAZEGEN_EXPORT(write_rgb)
#endif
