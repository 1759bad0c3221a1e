#include "kernels/sampling/clean_plate.h"

#include "kernels/flow/mask.h"
#include "kernels/sampling/alpha.h"
#include "kernels/sampling/hole_filler.h"
#include "kernels/simd/samples.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/clean_plate.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// How many pixels past its matte an edge's colour spills, in subsampled chroma.
constexpr int kSpill = 2;

/// The most of a matte over the pixels that each sample of a grid covers, and `reach` more around.
Picture dilated(const FramePlan& plan, const Picture& matte, Size shift, int reach) {
  const auto [width, height] = matte.size;
  const Size size{(width + shift.width) >> shift.width, (height + shift.height) >> shift.height};
  Picture result = plan.pool.acquire(size, kGreyFloat);
  for_each_band(plan.threads, size.height, [&, wide = width, tall = height](Band band) HWY_ATTR {
    const Row row(wide);
    const Row most(wide);
    for (int y = band.first; y < band.last; ++y) {
      const int top = std::max((y << shift.height) - reach, 0);
      const int bottom = std::min((y << shift.height) + shift.height + reach, tall - 1);
      hazegen::load_matte_row(plan.target, matte, top, most);
      for (int other = top + 1; other <= bottom; ++other) {
        hazegen::load_matte_row(plan.target, matte, other, row);
        for (int x = 0; x < wide; x += kLanes) store(max(load(row + x), load(most + x)), most + x);
      }
      const auto across = [&](int x) HWY_ATTR {
        Float value = 0.0f;
        for (int i = -reach; i <= reach + shift.width; ++i) value = max(value, load(most + x + i));
        return value;
      };
      auto* const out = result.planes[0].row<float>(y);
      for (int x = 0; x < size.width; x += kLanes) {
        store(shift.width == 0 ? across(x) : even_and_odd(across(2 * x), across(2 * x + kLanes)).x,
              out + x);
      }
    }
  });
  return result;
}

/// The holdout on one plane's grid: as it is, and widened by the spill.
struct Cover {
  Picture own;
  Picture spilled;
};

/// A row of finite levels, times their alpha if they are colours and it is straight.
void load_premultiplied(const FramePlan& plan, const Picture& picture, int plane, int y,
                        float* levels, float* scratch) {
  const PixelFormat& format = picture.format;
  const int width = picture.planes[plane].size.width;
  hazegen::load_row(plan.target, picture, plane, y, levels);
  if (format.has_straight_alpha() && plane < format.colour_planes()) {
    hazegen::load_row(plan.target, picture, format.colour_planes(), y, scratch);
    for (int x = 0; x < width; x += kLanes) store(load(levels + x) * load(scratch + x), levels + x);
  }
  if (format.is_float()) std::transform(levels, levels + width, levels, to_finite);
}

/// Writes one plane of the background. With straight alpha the colours are filled premultiplied, so
/// the alpha plane must come first, and is kept unrounded in `alphas`.
void paint_out(const FramePlan& plan, const Picture& picture, int plane, const Cover& cover,
               const Picture& alphas, const Picture& background) {
  const Size size = picture.planes[plane].size;
  const PixelFormat& format = picture.format;
  const bool premultiplies = format.has_straight_alpha() && plane < format.colour_planes();
  const HoleFiller foreground(plan, size, [&](int y, float* values, float* weights) HWY_ATTR {
    load_premultiplied(plan, picture, plane, y, values, weights);
    for (int x = 0; x < size.width; x += kLanes) {
      // The weight is h⁶⁴, so that the most solid pixels decide the foreground's colour. The small
      // second term takes over where the whole matte is faint.
      const Float h = load(cover.own.planes[0].row<float>(y) + x);
      Float solid = select(h > 0.5f, h, 0.0f);
      for (int squarings = 0; squarings < 6; ++squarings) solid *= solid;
      store(solid + 1e-10f * h * h, weights + x);
    }
  });
  // Solves for the background. `confidence` falls to 0 where too little of it shows.
  const auto unmix = [&](int y, float* values, float* confidence) HWY_ATTR {
    load_premultiplied(plan, picture, plane, y, values, confidence);
    foreground.row(y, confidence);
    for (int x = 0; x < size.width; x += kLanes) {
      const Float h = load(cover.own.planes[0].row<float>(y) + x);
      store((load(values + x) - h * load(confidence + x)) / max(1.0f - h, 0.1f), values + x);
      const Float spilled = load(cover.spilled.planes[0].row<float>(y) + x);
      store(select(spilled < 0.9f, 1.0f - smoothstep(0.5f, 0.9f, spilled), 0.0f), confidence + x);
    }
  };
  const HoleFiller surroundings(plan, size, unmix);
  for_each_band(plan.threads, size.height, [&](Band band) HWY_ATTR {
    const RgbRow rows(size.width);
    const auto& [values, confidence, filled] = rows.channels;
    for (int y = band.first; y < band.last; ++y) {
      unmix(y, values, confidence);
      surroundings.row(y, filled);
      for (int x = 0; x < size.width; x += kLanes) {
        store(mix(load(values + x), load(filled + x), 1.0f - load(confidence + x)), values + x);
      }
      if (premultiplies) {
        hazegen::load_row(plan.target, picture, plane, y, filled);
        hazegen::unpremultiply(plan.target, alphas.planes[0].row<float>(y), clear_alpha(format),
                               filled, size.width, values);
      } else if (format.has_straight_alpha()) {
        for (int x = 0; x < size.width; x += kLanes) store(max(load(values + x), 0.0f), values + x);
        hazegen::store_row(plan.target, values, alphas, 0, y);
      }
      hazegen::store_row(plan.target, values, background, plane, y);
    }
  });
}

}  // namespace

CleanPlate make_clean_plate(const FramePlan& plan, const Picture& picture, const Picture& holdout) {
  const PixelFormat& format = picture.format;
  const Picture sharp = dilated(plan, holdout, {0, 0}, 0);
  std::vector covers{Cover{sharp, sharp}};
  if (format.is_subsampled()) {
    const Size shift{format.chroma_shift_x, format.chroma_shift_y};
    covers.push_back({dilated(plan, holdout, shift, 0), dilated(plan, holdout, shift, kSpill)});
  }

  CleanPlate plate{plan.pool.acquire(picture.size, format)};
  const Picture alphas =
      format.has_straight_alpha() ? plan.pool.acquire(picture.size, kGreyFloat) : Picture{};
  for (int plane = format.planes() - 1; plane >= 0; --plane) {
    const Cover& cover = format.is_chroma(plane) ? covers.back() : covers.front();
    paint_out(plan, picture, plane, cover, alphas, plate.background);
    plate.openness[plane] = cover.own;
  }
  for (const Cover& cover : covers) {
    for (int y = 0; y < cover.own.size.height; ++y) {
      auto* const values = cover.own.planes[0].row<float>(y);
      for (int x = 0; x < cover.own.size.width; x += kLanes) {
        store(max(kSolidHoldout - load(values + x), 0.0f) / kSolidHoldout, values + x);
      }
    }
  }
  return plate;
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(make_clean_plate)
#endif
