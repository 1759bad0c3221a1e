#include "kernels/sampling/seeing/seeing_blur.h"

#include <cstring>

#include "kernels/sampling/seeing/linear_light.h"
#include "kernels/sampling/seeing/scatter.h"
#include "kernels/sampling/seeing/sensor_noise.h"
#include "kernels/simd/arithmetic.h"
#include "kernels/simd/samples.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/seeing/seeing_blur.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// A normalised convolution: divides the light that each pixel received by the weight that it
/// received, and mixes `amount` of that into its `own` light.
void mix_scattered(const float* own, const float* cores, const float* wings, const float* weights,
                   Gain amount, int width, float* light) {
  // A gap in a holdout gets next to no weight, and keeps its own light.
  constexpr float kLeastWeight = 0.05f;
  // The tilt's cubic rings below 0 around a highlight, which would leave holes in its glow.
  constexpr float kLeastOfWings = 0.45f;
  for (int x = 0; x < width; x += kLanes) {
    const Float glow = load(wings + x);
    const Float sum = load(cores + x) + glow;
    const Float received = select(glow < 0.0f, sum, max(sum, glow * kLeastOfWings));
    const Float weight = load(weights + x);
    const Float change = (received - load(own + x) * weight) / max(weight, kLeastWeight);
    store(fma(change, load(amount, x), load(own + x)), light + x);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

extern const Kernel<void(const float*, const float*, const float*, const float*, Gain, int, float*)>
    mix_scattered;

namespace {

class SeeingBlur {
 public:
  SeeingBlur(const FramePlan& plan, const MaskMattes& mattes, const Picture& tilted,
             const Picture& clean, const Picture& frame, const ImageView& blur_map)
      : plan_(plan),
        path_(plan.air.light_path.value()),
        mattes_(mattes),
        tilted_(tilted),
        clean_(clean),
        frame_(frame),
        blur_map_(blur_map),
        width_(frame.size.width),
        height_(frame.size.height),
        strengths_(find_strengths(plan, path_, mattes)),
        sent_(mattes.holdout ? plan.pool.acquire(tilted.size, tilted.format) : tilted),
        weights_(plan.pool.acquire(tilted.size, kGreyFloat)) {
    planes_.assign(sent_.planes.begin(), sent_.planes.begin() + sent_.format.planes());
    planes_.push_back(weights_.planes[0]);
  }

  void run() {
    for_each_band(plan_.threads, height_, [&](Band band) { weigh_light(band); });
    std::vector<WingGaussian> gaussians;
    for (const Plane& plane : planes_) {
      const Pyramid pyramid(plan_, halve(plane), 1, true);
      gaussians = wing_gaussians(path_, pyramid.levels().size());
      wings_.push_back(spread_wings(plan_, pyramid, gaussians));
    }

    // Wide cores take hundreds of bytes for each pixel, so they are kept for a slab at a time.
    constexpr int kSlabFloats = 1 << 22;
    const PsfLayout layout(path_, gaussians);
    const int count = layout.sigma_index() + 1;
    const int node_rows = std::max(kSlabFloats / (count * nodes_across(width_)), 2 * layout.radius);
    for (int top = 0; top < height_; top += node_rows * kNodeSpacing) {
      blur_slab(layout, {top, std::min(top + node_rows * kNodeSpacing, height_)});
    }
  }

 private:
  /// A pixel's weight is 0 in a holdout, whose light stays where it is.
  void weigh_light(Band band) const {
    const Row holdout(width_);
    for (int y = band.first; y < band.last; ++y) {
      auto* const weights = weights_.planes[0].row<float>(y);
      if (!mattes_.holdout) {
        std::fill_n(weights, round_up(width_, kMaxLanes), 1.0f);
        continue;
      }
      load_matte_row(plan_.target, *mattes_.holdout, y, holdout);
      add_rows(plan_.target, Gain{1}, Gain{-1 / kSolidHoldout, holdout}, width_, weights);
      max_rows(plan_.target, Gain::of(weights), Gain{0}, width_, weights);
      for (int plane = 0; plane < tilted_.format.planes(); ++plane) {
        multiply_rows(plan_.target, Gain::of(tilted_.planes[plane].row<float>(y)),
                      Gain::of(weights), width_, sent_.planes[plane].row<float>(y));
      }
    }
  }

  Texture halve(const Plane& plane) const {
    const auto fill = [&](const Texture& texture, Band band) {
      for (int y = band.first; y < band.last; ++y) {
        average_rows(plan_.target, Gain::of(plane.row<float>(2 * y)),
                     Gain::of(plane.row<float>(std::min(2 * y + 1, height_ - 1))), true, width_,
                     texture.plane.row<float>(y));
        extend_sideways(plan_.target, texture, y);
      }
    };
    return Texture::make(plan_, {(width_ + 1) / 2, (height_ + 1) / 2}, TexelType::kFloat,
                         Edge::kMirror, 1, fill);
  }

  void blur_slab(const PsfLayout& layout, Band slab) const {
    const Band nodes{std::max(slab.first - layout.radius, 0) / kNodeSpacing,
                     nodes_across(std::min(slab.last + layout.radius, height_))};
    const NodeValues cores(width_, nodes, layout.sigma_index() + 1);
    // Bands are cut for rows of pixels, and each takes the nodes that lie in it.
    for_each_band(plan_.threads, (nodes.last - nodes.first) * kNodeSpacing, [&](Band band) {
      const auto node_from = [&](int y) {
        return nodes.first + (y + kNodeSpacing - 1) / kNodeSpacing;
      };
      find_psf_cores(plan_.target, plan_, layout, strengths_,
                     Band{node_from(band.first), node_from(band.last)}, cores);
    });
    for_each_band(plan_.threads, slab.last - slab.first, [&](Band band) {
      blur_band(layout, cores, {slab.first + band.first, slab.first + band.last});
    });
  }

  void blur_band(const PsfLayout& layout, const NodeValues& cores, Band band) const {
    constexpr int kTileRows = 32;
    std::vector<Picture> sums;
    while (sums.size() < planes_.size()) {
      sums.push_back(plan_.pool.acquire({width_, kTileRows}, kGreyFloat));
    }
    const LightCodec codec(plan_, clean_);
    const std::vector<Row>& light = codec.light;
    const Row amounts(width_);
    const Row wings(width_);
    // A near subject is still blurred by the lens, so the depth is left out of this mask.
    const MaskRows masks(plan_, {.image = mattes_.image, .holdout = mattes_.holdout});
    for (int y = band.first; y < band.last; ++y) {
      const int row = (y - band.first) % kTileRows;
      if (row == 0) {
        scatter_cores(plan_.target, layout, cores, planes_,
                      Band{y, std::min(y + kTileRows, band.last)}, sums);
      }
      const Gain mask = masks.at(y);
      const auto sum = [&](size_t plane) { return sums[plane].planes[0].row<float>(row); };
      // The wings' gain is the receiving pixel's, so that far light does not veil what is near.
      interpolate_nodes(plan_.target, strengths_, kWingGain, y, width_, amounts);
      float* const weights = sum(sums.size() - 1);
      enlarge_wings(plan_.target, wings_.back(), y, width_, amounts, wings);
      add_rows(plan_.target, Gain::of(weights), Gain::of(wings), width_, weights);
      for (int plane = 0; plane < frame_.format.planes(); ++plane) {
        enlarge_wings(plan_.target, wings_[plane], y, width_, amounts, wings);
        mix_scattered(plan_.target, tilted_.planes[plane].row<float>(y), sum(plane), wings, weights,
                      mask, width_, light[plane]);
      }
      const int colours = frame_.format.colour_planes();
      multiply_rows(plan_.target, mask, frame_.format.alpha ? Gain::of(light[colours]) : Gain{1},
                    width_, amounts);
      for (int colour = 0; colour < colours; ++colour) {
        add_sensor_noise(plan_.target, plan_, y, colour, Gain::of(amounts), light[colour]);
      }
      write_light(plan_.target, codec, y, mask, frame_);
      if (!blur_map_.empty()) record_sigma(layout, cores, y, mask, amounts);
    }
  }

  void record_sigma(const PsfLayout& layout, const NodeValues& cores, int y, Gain mask,
                    float* sigmas) const {
    interpolate_nodes(plan_.target, cores, layout.sigma_index(), y, width_, sigmas);
    multiply_rows(plan_.target, Gain::of(sigmas), mask, width_, sigmas);
    const ImageView::Channel& map = blur_map_.channels[0];
    for (int x = 0; x < width_; ++x) {
      float sigma = 0;
      std::memcpy(&sigma, map.row(y) + x * map.sample_stride, sizeof sigma);
      sigma = std::sqrt(sigma * sigma + sigmas[x] * sigmas[x]);
      std::memcpy(map.row(y) + x * map.sample_stride, &sigma, sizeof sigma);
    }
  }

  const FramePlan& plan_;
  const LightPath& path_;
  const MaskMattes& mattes_;
  const Picture& tilted_;
  const Picture& clean_;
  const Picture& frame_;
  const ImageView& blur_map_;
  int width_;
  int height_;
  NodeValues strengths_;
  Picture sent_;  ///< The tilted light, times the weights.
  Picture weights_;
  std::vector<Plane> planes_;  ///< Of those two.
  std::vector<Texture> wings_;
};

}  // namespace

void blur_by_seeing(const FramePlan& plan, const MaskMattes& mattes, const Picture& tilted,
                    const Picture& clean, const Picture& frame, const ImageView& blur_map) {
  SeeingBlur(plan, mattes, tilted, clean, frame, blur_map).run();
}

}  // namespace hazegen

HAZEGEN_EXPORT(mix_scattered)
#endif
