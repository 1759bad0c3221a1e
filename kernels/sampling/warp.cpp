#include "kernels/sampling/warp.h"

#include "kernels/flow/flow.h"
#include "kernels/flow/maps.h"
#include "kernels/sampling/chroma_flow.h"
#include "kernels/sampling/grid_warp.h"
#include "kernels/sampling/seeing/seeing_blur.h"

namespace hazegen {
namespace {

/// Warps one band of a picture, a row of chroma at a time.
class BandWarp {
 public:
  BandWarp(const FramePlan& plan, const Source& source, const Backdrop& backdrop,
           const Picture& frame, Columns columns, bool disperses)
      : original_(source.picture),
        frame_(frame),
        is_whole_width_(columns.count == frame.size.width),
        full_(plan, source, backdrop, frame, columns, 0, disperses) {
    if (frame.format.is_subsampled()) {
      chroma_.emplace(
          Chroma{{plan, columns.count}, {plan, source, backdrop, frame, columns, 1, disperses}});
    }
  }

  /// `flows` has a row for each of these rows, which share their chroma.
  void write(Band rows, const std::array<FlowRow, 2>& flows) {
    const FlowRow& last = flows[rows.last - rows.first - 1];
    if (!is_whole_width_ || !flows[0].dx || !last.dx)
      copy_rows(original_, frame_, rows.first, rows.last);
    for (int y = rows.first; y < rows.last; ++y) {
      const FlowRow& flow = flows[y - rows.first];
      if (flow.dx) full_.write(0, chroma_ ? 1 : frame_.format.planes(), y, flow);
    }
    if (chroma_ && (flows[0].dx || last.dx)) {
      chroma_->warp.write(1, 3, rows.first >> frame_.format.chroma_shift_y,
                          chroma_->flow.between(flows[0], last));
    }
  }

 private:
  struct Chroma {
    ChromaFlow flow;
    GridWarp warp;
  };

  const Picture& original_;
  const Picture& frame_;
  bool is_whole_width_;
  GridWarp full_;
  std::optional<Chroma> chroma_;
};

/// The tilt is of the picture as it is, where the source may have only its background or its light.
std::optional<Source> whole_picture(const FramePlan& plan, const Source& source) {
  if (!source.plate && !source.light) return {};
  return Source(plan, {plan.params().optics.edge}, source.picture, nullptr);
}

/// The atmosphere warps a backdrop's light. Any other stays as it is.
Backdrop light_of(const Backdrop& backdrop) {
  if (!backdrop.source || !backdrop.source->light) return backdrop;
  return {{backdrop.source, backdrop.source->light.get()}, backdrop.top};
}

}  // namespace

void warp(const FramePlan& plan, const Source& source, const MaskMattes& mattes,
          const OutputPictures& outputs, const MapViews& maps, const Backdrop& backdrop) {
  const std::optional<Source> whole = outputs.tilt ? whole_picture(plan, source) : std::nullopt;
  const Source& moved = source.light ? *source.light : source;
  const Picture warped =
      source.light ? plan.pool.acquire(moved.picture.size, moved.picture.format) : outputs.frame;
  const bool wants_rays = outputs.tilt != nullptr || !maps.empty();
  const Backdrop mirrored = light_of(backdrop);
  const int together = 1 << plan.canvas.format.chroma_shift_y;
  for_each_band(plan.threads, plan.canvas.size.height, [&](Band band) {
    if (outputs.clean) copy_rows(source.picture, *outputs.clean, band.first, band.last);
    Flow flow(plan, mattes, band);
    const Columns columns = flow.columns();
    BandWarp frame(plan, moved, mirrored, warped, columns, true);
    std::optional<BandWarp> tilt;
    if (outputs.tilt)
      tilt.emplace(plan, whole ? *whole : source, Backdrop{}, *outputs.tilt, columns, false);
    const std::array ray_rows{DominantRay(plan.target, columns.count),
                              DominantRay(plan.target, columns.count)};

    for (int top = band.first; top < band.last; top += together) {
      const Band rows{top, std::min(top + together, band.last)};
      std::array<FlowRow, 2> flows{};
      std::array<FlowRow, 2> rays{};
      for (int i = 0; top + i < rows.last; ++i) {
        flows[i] = flow.row(top + i);
        if (!wants_rays) continue;
        const FlowRow ray = ray_rows[i].of(flows[i]);
        record_maps(maps, top + i, columns, ray);
        rays[i] = {ray.dx, ray.dy};
      }
      frame.write(rows, flows);
      if (tilt) tilt->write(rows, rays);
    }
  });
  if (source.light) blur_by_seeing(plan, mattes, warped, source.picture, outputs.frame, maps.blur);
}

}  // namespace hazegen
