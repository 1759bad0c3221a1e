#include "reference/fields/fields.h"

namespace hazegen::reference {

FieldValue plume_field(const Frame& frame, Vec2 uv) {
  FieldValue sum{.softness = 0};
  const double height = uv.y / frame.canvas.aspect();
  for (const Eddy& eddy : frame.air.eddies) {
    const double x = uv.x - eddy.centre.x - eddy.velocity.x * frame.delay;
    const double y = height - eddy.centre.y - eddy.velocity.y * frame.delay;
    const double across = x * eddy.short_axis.x + y * eddy.short_axis.y;
    const double along = x * eddy.long_axis.x + y * eddy.long_axis.y;
    const double inside = 1 - across * across - along * along;
    if (inside <= 0) continue;
    const double profile = inside * inside;
    sum.offset = sum.offset + Vec2{eddy.across.x, eddy.across.y} * (profile * across) +
                 Vec2{eddy.along.x, eddy.along.y} * (profile * along);
    sum.softness += profile * eddy.density;
    sum.tint += profile * eddy.tint;
  }
  return {sum.offset, saturate(sum.softness), 0, saturate(sum.tint)};
}

}  // namespace hazegen::reference
