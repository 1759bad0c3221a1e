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

/// Moves `light` by `amount` towards the scattered sums over the scattered weights.
void take_scattered(const float* sums, const float* weights, Gain amount, int width, float* light) {
  // A gap in a holdout gets next to no weight, and keeps its own light.
  constexpr float kLeastWeight = 0.05f;
  for (int x = 0; x < width; x += kLanes) {
    const Float own = load(light + x);
    const Float weight = load(weights + x);
    const Float change = (load(sums + x) - own * weight) / max(weight, kLeastWeight);
    // The wings are not quite the Gaussians that the core allows for, so black can dip below 0.
    store(max(fma(change, load(amount, x), own), min(own, 0.0f)), light + x);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

extern const Kernel<void(const float*, const float*, Gain, int, float*)> take_scattered;

namespace {

/// The mask of one row after another.
class MaskRows {
 public:
  MaskRows(const FramePlan& plan, const MaskMattes& mattes)
      : plan_(plan.anchored()), mattes_(mattes), values_(plan.width()), scratch_(plan.width()) {}

  Gain at(int y) const { return mask_row(plan_.target, plan_, mattes_, y, values_, scratch_); }

 private:
  FramePlan plan_;
  MaskMattes mattes_;
  Row values_;
  Row scratch_;
};

class SeeingBlur {
 public:
  SeeingBlur(const FramePlan& plan, const LightPath& path, const MaskMattes& mattes,
             const Picture& frame, const ImageView& blur_map)
      : plan_(plan),
        path_(path),
        mattes_(mattes),
        frame_(frame),
        blur_map_(blur_map),
        width_(frame.size.width),
        height_(frame.size.height),
        strengths_(width_, {0, nodes_across(height_)}, kNodeStrengths) {}

  void run() {
    for (int plane = 0; plane <= frame_.format.planes(); ++plane) {
      light_.push_back(plan_.pool.acquire(frame_.size, kGreyFloat));
    }
    find_strengths();
    for_each_band(plan_.threads, height_, [&](Band band) { read_light(band); });
    std::vector<WingGaussian> gaussians;
    for (const Picture& plane : light_) {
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
  /// The phase's variance grows with the length of the path, as the mask's square does.
  void find_strengths() const {
    const MaskRows masks(plan_, {mattes_.image, mattes_.depth, mattes_.depth_inverted});
    for (int y = 0; y < nodes_across(height_); ++y) {
      const Gain mask = masks.at(std::min(y * kNodeSpacing, height_ - 1));
      for (int x = 0; x < nodes_across(width_); ++x) {
        const float gain =
            mask.uniform *
            (mask.varying ? mask.varying[std::min(x * kNodeSpacing, width_ - 1)] : 1);
        strengths_.row(y, kPhaseGain)[x] = gain;
        strengths_.row(y, kWingGain)[x] = static_cast<float>(path_.wing_gain(gain));
      }
    }
  }

  /// The last plane is each pixel's weight: 0 in a holdout, whose light stays where it is.
  void read_light(Band band) const {
    const LightRow light(plan_, frame_);
    const Row holdout(width_);
    for (int y = band.first; y < band.last; ++y) {
      light.read(y);
      if (mattes_.holdout) load_matte_row(plan_.target, *mattes_.holdout, y, holdout);
      auto* const weights = light_.back().planes[0].row<float>(y);
      add_rows(plan_.target, Gain{1}, Gain{-1 / kSolidHoldout, holdout}, width_, weights);
      max_rows(plan_.target, Gain::of(weights), Gain{0}, width_, weights);
      for (int plane = 0; plane < frame_.format.planes(); ++plane) {
        multiply_rows(plan_.target, Gain::of(light[plane]), Gain::of(weights), width_,
                      light_[plane].planes[0].row<float>(y));
      }
    }
  }

  /// The light that a plane sends into the wings, at half size.
  Texture halve(const Picture& plane) const {
    const auto fill = [&](const Texture& texture, Band band) {
      const std::array rows{Row(width_), Row(width_)};
      for (int y = band.first; y < band.last; ++y) {
        for (const int i : {0, 1}) {
          const int from = std::min(2 * y + i, height_ - 1);
          interpolate_nodes(plan_.target, strengths_, kWingGain, from, width_, rows[i]);
          multiply_rows(plan_.target, Gain::of(rows[i]), Gain::of(plane.planes[0].row<float>(from)),
                        width_, rows[i]);
        }
        average_rows(plan_.target, Gain::of(rows[0]), Gain::of(rows[1]), true, width_,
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
    while (sums.size() < light_.size()) {
      sums.push_back(plan_.pool.acquire({width_, kTileRows}, kGreyFloat));
    }
    const LightRow light(plan_, frame_);
    const Row amounts(width_);
    // A near subject is still blurred by the lens, so its depth has no say in this.
    const MaskRows masks(plan_, {.image = mattes_.image, .holdout = mattes_.holdout});
    for (int y = band.first; y < band.last; ++y) {
      const int row = (y - band.first) % kTileRows;
      if (row == 0) {
        scatter_cores(plan_.target, layout, cores, light_,
                      Band{y, std::min(y + kTileRows, band.last)}, sums);
      }
      const Gain mask = masks.at(y);
      const auto sum = [&](size_t plane) { return sums[plane].planes[0].row<float>(row); };
      for (size_t plane = 0; plane < sums.size(); ++plane) {
        add_wings(plan_.target, wings_[plane], y, width_, sum(plane));
      }
      restore_light(y, light);
      for (int plane = 0; plane < frame_.format.planes(); ++plane) {
        take_scattered(plan_.target, sum(plane), sum(sums.size() - 1), mask, width_, light[plane]);
      }
      const int colours = frame_.format.colour_planes();
      multiply_rows(plan_.target, mask, frame_.format.alpha ? Gain::of(light[colours]) : Gain{1},
                    width_, amounts);
      for (int colour = 0; colour < colours; ++colour) {
        add_sensor_noise(plan_.target, plan_, y, colour, Gain::of(amounts), light[colour]);
      }
      light.write(y, mask);
      if (!blur_map_.empty()) record_sigma(layout, cores, y, mask, amounts);
    }
  }

  void restore_light(int y, const LightRow& light) const {
    if (mattes_.holdout) return light.read(y);
    for (int plane = 0; plane < frame_.format.planes(); ++plane) {
      std::copy_n(light_[plane].planes[0].row<float>(y), width_, light[plane]);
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
  const Picture& frame_;
  const ImageView& blur_map_;
  int width_;
  int height_;
  NodeValues strengths_;
  std::vector<Picture> light_;  ///< A LightRow's planes, times the weight; then the weight.
  std::vector<Texture> wings_;
};

}  // namespace

void blur_by_seeing(const FramePlan& plan, const LightPath& path, const MaskMattes& mattes,
                    const Picture& frame, const ImageView& blur_map) {
  SeeingBlur(plan, path, mattes, frame, blur_map).run();
}

}  // namespace hazegen

HAZEGEN_EXPORT(take_scattered)
#endif
