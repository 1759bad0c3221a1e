#include "air/eddy_layout.h"

#include "core/heading.h"

namespace hazegen {
namespace {

Shear unstretching(const Params& params) {
  const Heading heading(params.haze.direction);
  const double excess = std::pow(params.turbulence.stretch, -2) - 1;
  const double a = std::sqrt(1 + excess * heading.x * heading.x);
  return {a, excess * heading.x * heading.y / a, 1 / (params.turbulence.stretch * a)};
}

}  // namespace

EddyLayout::EddyLayout(const Params& params, const Canvas& canvas)
    : unstretch(unstretching(params)),
      inner_scale(params.turbulence.inner_scale * params.turbulence.scale),
      outer_scale(params.turbulence.outer_scale * params.turbulence.scale),
      pixel(std::max(1.0, 1 / canvas.pixel_aspect) / canvas.size.width /
            std::min(params.turbulence.stretch, 1.0)),
      to_lattice(unstretch) {
  if (!params.haze.tile) return;
  const double width = 1 / params.anchor.scale;
  const double height = width / canvas.aspect();

  // With no eddy over half the tile there are three cells or more, which round by a seventh at
  // most.
  const double largest = std::min(unstretch.a * width, unstretch.c * height) / 2;
  inner_scale = std::min(inner_scale, largest);
  outer_scale = std::min(outer_scale, largest);
  // Cells double from a third of the inner scale to one octave past the outer.
  const auto doublings = static_cast<int>(std::log2(outer_scale / inner_scale)) + 1;
  period_cell = std::ldexp(inner_scale / 3, doublings);
  while (period_cell < pixel) period_cell *= 2;

  const double across = width / period_cell;
  const double up = height / period_cell;
  period = {whole_cells(unstretch.a * across), whole_cells(unstretch.c * up),
            static_cast<std::int64_t>(nearest_whole(unstretch.b * up))};
  to_lattice = {static_cast<double>(period.columns) / across, static_cast<double>(period.skew) / up,
                static_cast<double>(period.rows) / up};
}

}  // namespace hazegen
