// Frames of the classic scene.

#include "kernels/flow/flow.h"
#include "kernels/flow/maps.h"
#include "kernels/noise/lattice.h"
#include "kernels/sampling/rgb_writer.h"
#include "kernels/scenes/classic/classic_shader.h"
#include "kernels/scenes/scene.h"
#include "kernels/simd/arithmetic.h"

namespace hazegen {
namespace {

std::array<Cactus, 3> place_cacti(const FramePlan& plan) {
  const LatticePoint origin = seed_origin(plan.params().world.seed);
  const auto hashes = [&](int y) {
    Row row(3);
    hash_lattice(plan.target, LatticePoint{origin.x, origin.y + y}, 3, row);
    return row;
  };
  const Row bases = hashes(3);
  const Row heights = hashes(5);
  const Row sides = hashes(9);
  std::array<Cactus, 3> cacti{};
  for (int k = 0; k < 3; ++k) {
    const auto base = static_cast<float>(plan.params().world.horizon * (0.6 + 0.2 * bases[k]));
    cacti[k] = {static_cast<float>(0.2 + 0.3 * k + 0.05 * std::sin(7.0 * k)), base,
                base + 0.08f + 0.04f * heights[k], sides[k] > 0.5f ? 1.0f : -1.0f};
  }
  return cacti;
}

/// Shades the rows of one band, with blur, dispersion and the cross-fade.
class ClassicRows {
 public:
  ClassicRows(const FramePlan& plan, const ClassicUniforms& uniforms)
      : plan_(plan),
        uniforms_(uniforms),
        blur_(plan.params().optics, plan.width()),
        centre_(plan.width()),
        aside_(plan.width()),
        colours_(plan.width()),
        other_(plan.width()) {}

  const RgbRow& row(int y, const FlowRow& flow) {
    shade(y, flow, 1, colours_);
    if (!flow.dx) return colours_;

    const Params& params = plan_.params();
    if (params.optics.dispersion > 0) {
      for (const int channel : {0, 2}) {
        shade(y, flow, dispersion_scale(params, channel), other_);
        std::swap(colours_.channels[channel], other_.channels[channel]);
      }
    }
    if (params.classic.crossfade) shade(y, {}, 1, other_);
    finish_classic(plan_.target, params.classic.crossfade ? &other_ : nullptr, flow.mask,
                   flow.crest, static_cast<float>(params.classic.shimmer), plan_.width(), colours_);
    return colours_;
  }

 private:
  void shade(int y, const FlowRow& flow, float scale, const RgbRow& out) const {
    const int width = plan_.width();
    const auto shade_at = [&](float shift, const RgbRow& colours) {
      shade_classic(plan_.target, plan_, uniforms_,
                    RowPositions{y, {0, width}, flow.dx, flow.dy, scale}, shift, colours.channels);
    };
    if (flow.blur.uniform == 0) return shade_at(0, out);
    shade_at(0, centre_);
    for (const HorizontalBlur::Tap& tap : blur_.taps) {
      shade_at(tap.shift, aside_);
      const RgbRow& so_far = &tap == blur_.taps.data() ? centre_ : out;
      for (int i = 0; i < 3; ++i) {
        add_difference(plan_.target, so_far.channels[i], flow.blur * tap.weight,
                       centre_.channels[i], aside_.channels[i], width, out.channels[i]);
      }
    }
  }

  const FramePlan& plan_;
  const ClassicUniforms& uniforms_;
  HorizontalBlur blur_;
  RgbRow centre_;
  RgbRow aside_;
  RgbRow colours_;
  RgbRow other_;
};

class Classic : public BakedScene {
 public:
  explicit Classic(const FramePlan& plan);

  void draw(const FramePlan& plan, const MaskMattes& mattes, const OutputPictures& outputs,
            const MapViews& maps, const SharedOverlay& overlay) const override;

 private:
  Painting paint(const FramePlan& plan, const SharedOverlay& overlay,
                 bool with_depth) const override;

  /// Calls `work` for each band, with the uniforms of the plan's moment.
  void for_each_shaded_band(const FramePlan& plan,
                            const std::function<void(const ClassicUniforms&, Band)>& work) const;
  /// Without a `flow` there is no haze.
  void draw_band(const FramePlan& plan, const ClassicUniforms& uniforms, Flow* flow,
                 const MapViews& maps, Band band, const Picture& picture) const;

  LookupTable sand_;
  LookupTable ridge_;
  ClassicUniforms uniforms_;
  /// Below the horizon nothing moves but the haze, so rows without any are copied from here.
  Picture ground_;
  int first_ground_row_;
};

Classic::Classic(const FramePlan& plan)
    : sand_(tabulate_sand(plan.target, plan)),
      ridge_(tabulate_ridge(plan.target, plan)),
      // Baking the ground never reads the clouds, so any table can stand in for them.
      uniforms_{.clouds = &sand_, .sand = &sand_, .ridge = &ridge_, .cacti = place_cacti(plan)},
      ground_(Picture::allocate(plan.canvas.size, plan.canvas.format)),
      first_ground_row_(round_up(
          static_cast<int>((1 - plan.params().world.horizon) * ground_.size.height) + 1, 2)) {
  for_each_band(plan.threads, std::max(0, ground_.size.height - first_ground_row_), [&](Band band) {
    ClassicRows rows(plan, uniforms_);
    RgbWriter writer(plan.target, ground_);
    for (int y = first_ground_row_ + band.first; y < first_ground_row_ + band.last; ++y) {
      writer.write(y, rows.row(y, {}));
    }
  });
}

void Classic::for_each_shaded_band(
    const FramePlan& plan, const std::function<void(const ClassicUniforms&, Band)>& work) const {
  const LookupTable clouds = tabulate_clouds(plan.target, plan);
  ClassicUniforms uniforms = uniforms_;
  uniforms.clouds = &clouds;
  for_each_band(plan.threads, plan.canvas.size.height, [&](Band band) { work(uniforms, band); });
}

Painting Classic::paint(const FramePlan& plan, const SharedOverlay& overlay,
                        bool /*with_depth*/) const {
  auto picture = std::make_shared<Picture>(plan.pool.acquire(plan.canvas.size, plan.canvas.format));
  for_each_shaded_band(plan, [&](const ClassicUniforms& uniforms, Band band) {
    draw_band(plan, uniforms, nullptr, {}, band, *picture);
  });
  return flat(plan, picture, overlay);
}

// The shader is evaluated where each pixel's one ray lands. Wider optics need a picture.
void Classic::draw(const FramePlan& plan, const MaskMattes& mattes, const OutputPictures& outputs,
                   const MapViews& maps, const SharedOverlay& overlay) const {
  if (overlay || plan.air.light_path || plan.air.is_soft(plan.params()) ||
      !plan.moment.plumes.empty() || mattes.holdout) {
    return BakedScene::draw(plan, mattes, outputs, maps, overlay);
  }
  if (outputs.tilt) BakedScene::draw(plan, mattes, outputs, {}, nullptr);
  for_each_shaded_band(plan, [&](const ClassicUniforms& uniforms, Band band) {
    Flow flow(plan, mattes, band, plan.params().classic.shimmer > 0);
    draw_band(plan, uniforms, &flow, maps, band, outputs.frame);
    if (outputs.clean) draw_band(plan, uniforms, nullptr, {}, band, *outputs.clean);
  });
}

void Classic::draw_band(const FramePlan& plan, const ClassicUniforms& uniforms, Flow* flow,
                        const MapViews& maps, Band band, const Picture& picture) const {
  ClassicRows rows(plan, uniforms);
  RgbWriter writer(plan.target, picture);
  // Rows go in pairs, since two may share their chroma.
  for (int top = band.first; top < band.last; top += 2) {
    const int end = std::min(top + 2, band.last);
    std::array<FlowRow, 2> flows{};
    for (int y = top; flow && y < end; ++y) {
      flows[y - top] = flow->row(y);
      record_maps(maps, y, flow->columns(), flows[y - top]);
    }
    if (top >= first_ground_row_ && !flows[0].dx && !flows[1].dx) {
      copy_rows(ground_, picture, top, end);
    } else {
      for (int y = top; y < end; ++y) writer.write(y, rows.row(y, flows[y - top]));
    }
  }
}

std::unique_ptr<BakedScene> make_classic(const FramePlan& plan) {
  return std::make_unique<Classic>(plan);
}

}  // namespace

// This file has no vector code of its own, so one function serves every target.
constexpr decltype(&make_classic) kAnyTarget[] = {make_classic};
constinit const SceneFactory bake_classic{kAnyTarget};

}  // namespace hazegen
