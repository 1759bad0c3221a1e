#include "reference/flow.h"

#include "reference/fields/fields.h"
#include "reference/pixels.h"

namespace hazegen::reference {
namespace {

FieldValue no_field(const Frame& /*frame*/, Vec2 /*uv*/) { return {}; }

FieldValue field_at(const Frame& frame, Vec2 uv) {
  constexpr std::array kFields{
      no_field,
#define HAZEGEN_FIELD(enumerator, name, kernel, reference) reference,
#include "hazegen/registry.inc"
  };
  return kFields[static_cast<size_t>(frame.params.haze.field)](frame, uv);
}

/// Searches ever larger squares for the foreground, and gives up at `enough`.
double holdout_distance(const Frame& frame, int x, int y, double enough) {
  const auto [width, height] = frame.canvas.size;
  const auto is_foreground = [&, w = width, h = height](int i, int j) {
    const bool outside = i < 0 || i >= w || j < 0 || j >= h;
    if (outside && frame.params.optics.edge != Edge::kWrap) return false;
    return matte_value(*frame.inputs.holdout, i, j) >= 0.125;
  };
  for (int radius = 0; radius < enough && radius < std::max(width, height); ++radius) {
    for (int i = -radius; i <= radius; ++i) {
      if (is_foreground(x + i, y - radius) || is_foreground(x + i, y + radius) ||
          is_foreground(x - radius, y + i) || is_foreground(x + radius, y + i)) {
        return radius;
      }
    }
  }
  return enough;
}

/// No pixel may look as far as the foreground, less a margin for the filter: half of that room is
/// for the displacement and half for the blur.
Flow held_out(const Frame& frame, int x, int y, Flow flow) {
  constexpr double kMargin = 5;
  const double reach = std::max(std::abs(flow.offset.x), std::abs(flow.offset.y)) *
                       (1 + frame.params.optics.dispersion);
  const double radius =
      frame.params.optics.blur * frame.canvas.size.width * std::max(1.0, frame.canvas.pixel_aspect);
  const double enough = kMargin + 2 * std::max(reach, 2 * radius + 1);
  const double room = std::max(holdout_distance(frame, x, y, enough) - kMargin, 0.0) / 2;
  if (reach > room) flow.offset = flow.offset * (room / reach);
  flow.mask *= saturate(room);
  flow.blur *= saturate((room - radius) / (radius + 1));
  return flow;
}

}  // namespace

Flow flow_at(const Frame& frame, int x, int y) {
  const Params& params = frame.params;
  const double mask = mask_at(frame, x, y);
  if (mask == 0) return {};
  const Vec2 uv = frame.uv(x, y);
  const FieldValue field = field_at(frame, uv);
  const double pixels = params.haze.strength * mask * frame.canvas.size.width;
  Flow flow{
      .offset = {field.offset.x * pixels, -field.offset.y * pixels * frame.canvas.pixel_aspect},
      .mask = mask,
      .blur = params.optics.blur > 0
                  ? mask * field.softness * saturate(params.haze.strength / 0.0002)
                  : 0,
      .crest = field.crest};
  flow.offset.y += mirage_at(frame, uv, flow.offset.y, mask);
  return frame.inputs.holdout ? held_out(frame, x, y, flow) : flow;
}

}  // namespace hazegen::reference
