#include "engine/planes.h"

#include <algorithm>
#include <cstdint>

#include "engine/view_checks.h"
#include "kernels/sampling/layout.h"

namespace hazegen {
namespace {

/// A picture whose samples are those of a planar view. An input's are only ever read.
Picture alias_of(const ConstImageView& view) {
  Picture picture{view.size, view.format};
  for (int i = 0; i < view.format.planes(); ++i) {
    picture.planes[i] = {
        reinterpret_cast<std::uint8_t*>(const_cast<std::byte*>(view.channels[i].data)),
        view.channels[i].row_stride, view.format.plane_size(view.size, i)};
  }
  return picture;
}

struct Addresses {
  std::intptr_t first;
  std::intptr_t end;
};

Addresses addresses_of(const ConstImageView& view, int channel) {
  const auto& [data, row_stride, sample_stride] = view.channels[channel];
  const auto [width, height] = view.format.plane_size(view.size, channel);
  const auto origin = reinterpret_cast<std::intptr_t>(data);
  Addresses range{origin, origin + view.format.bytes_per_sample()};
  for (const std::ptrdiff_t reach : {row_stride * (height - 1), sample_stride * (width - 1)}) {
    (reach < 0 ? range.first : range.end) += reach;
  }
  return range;
}

bool may_overlap(const ConstImageView& a, const ConstImageView& b) {
  for (int i = 0; !a.empty() && i < a.format.planes(); ++i) {
    for (int j = 0; !b.empty() && j < b.format.planes(); ++j) {
      const Addresses one = addresses_of(a, i);
      const Addresses other = addresses_of(b, j);
      if (one.first < other.end && other.first < one.end) return true;
    }
  }
  return false;
}

}  // namespace

void copy_in_bands(Target target, const Threads& threads, const ConstImageView& from,
                   const ImageView& to) {
  for_each_band(threads, to.size.height, [&](Band band) { copy_band(target, from, to, band); });
}

Picture input_planes(const FramePlan& plan, const ConstImageView& view,
                     const FrameOutputs& outputs) {
  if (view.empty()) return {};
  const bool is_overwritten = std::ranges::any_of(
      list_outputs(outputs),
      [&](const NamedOutput& output) { return may_overlap(view, output.view); });
  if (is_planar(view) && !is_overwritten) return alias_of(view);
  Picture copy = plan.pool.acquire(view.size, view.format);
  copy_in_bands(plan.target, plan.threads, view, view_of(copy));
  return copy;
}

Picture output_planes(const FramePlan& plan, const ImageView& view) {
  if (view.empty()) return {};
  return is_planar(view) ? alias_of(view) : plan.pool.acquire(view.size, view.format);
}

void deliver(const FramePlan& plan, const Picture& planes, const ImageView& view) {
  if (planes.storage && !view.empty())
    copy_in_bands(plan.target, plan.threads, view_of(planes), view);
}

void copy_image(const ConstImageView& from, const ImageView& to) {
  check_view("source", from);
  check_view("destination", to, from.size, from.format);
  copy_band(supported_targets().front(), from, to, Band{0, to.size.height});
}

}  // namespace hazegen
