#include "reference/inverse.h"

#include "picture/round_trip.h"
#include "reference/pixels.h"

namespace hazegen::reference {
namespace {

Vec2 place_of(int x, int y) { return {static_cast<double>(x), static_cast<double>(y)}; }

Vec2 vector_at(const Picture& map, Vec2 point) {
  const Vec2 inside{std::fmin(std::fmax(point.x, 0), map.size.width - 1),
                    std::fmin(std::fmax(point.y, 0), map.size.height - 1)};
  Vec2 sum;
  for_each_tap(inside, Filter::kLinear, Filter::kLinear,
               [&](std::int64_t x, std::int64_t y, double weight) {
                 sum = sum + Vec2{level(map, 0, x, y), level(map, 1, x, y)} * weight;
               });
  return sum;
}

void set_vector(const Picture& map, int x, int y, Vec2 vector) {
  set_level(map, 0, x, y, vector.x);
  set_level(map, 1, x, y, vector.y);
}

bool is_in_picture(Size size, Vec2 point) {
  return point.x >= 0 && point.y >= 0 && point.x <= size.width - 1 && point.y <= size.height - 1;
}

/// The derivatives of where pixels look, by differences over `step`.
struct Jacobian {
  Jacobian(const Picture& flow, Vec2 point, Vec2 step) {
    const Vec2 here = vector_at(flow, point);
    across = (vector_at(flow, point + Vec2{step.x, 0}) - here) * (1 / step.x);
    down = (vector_at(flow, point + Vec2{0, step.y}) - here) * (1 / step.y);
  }

  double determinant() const { return (1 + across.x) * (1 + down.y) - across.y * down.x; }
  bool is_intact() const {
    return determinant() > 0 && std::max({std::abs(across.x), std::abs(across.y), std::abs(down.x),
                                          std::abs(down.y)}) <= kTear;
  }
  /// The move that changes where a pixel looks by `change`.
  Vec2 solve(Vec2 change) const {
    return Vec2{change.x * (1 + down.y) - change.y * down.x,
                change.y * (1 + across.x) - change.x * across.y} *
           (1 / determinant());
  }

  Vec2 across;
  Vec2 down;
};

struct Preimage {
  Vec2 place;
  bool is_seen = false;
};

/// The place in the hazed frame that looks at `point`, by a damped Newton's method from `start`.
/// With `keeps_reflection`, a search that begins where the picture is mirrored stays there.
Preimage preimage_of(const Picture& flow, Vec2 point, Vec2 start, bool keeps_reflection = false) {
  const auto miss_from = [&](Vec2 place) { return point - place - vector_at(flow, place); };
  Vec2 place = start + miss_from(start);
  const auto slope_at = [&](Vec2 at) { return Jacobian(flow, at, {1e-6, 1e-6}); };
  const double facing = keeps_reflection && slope_at(place).determinant() < 0 ? -1 : 1;
  for (int i = 0; i < 32; ++i) {
    const Vec2 miss = miss_from(place);
    const Jacobian slope = slope_at(place);
    if (length(miss) < kSearchTolerance) {
      return {place, is_in_picture(flow.size, place) && slope.is_intact()};
    }
    const bool is_folded = slope.determinant() * facing < 0.05;
    Vec2 move = is_folded ? miss : slope.solve(miss);
    for (int j = 0; !is_folded && j < 8 && length(miss_from(place + move)) >= length(miss); ++j) {
      move = move * 0.5;
    }
    place = place + move;
  }
  return {place};
}

/// Whether a hazed pixel touches no fold, and the inverse leads back to it.
bool comes_back(const Picture& flow, const Picture& inverse, Vec2 pixel) {
  const Vec2 seen = pixel + vector_at(flow, pixel);
  return is_in_picture(flow.size, seen) &&
         length(seen + vector_at(inverse, seen) - pixel) < kRoundTripTolerance &&
         std::ranges::all_of(std::array<Vec2, 4>{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}},
                             [&](Vec2 step) { return Jacobian(flow, pixel, step).is_intact(); });
}

}  // namespace

void invert_flow(const ForEachRow& for_each_row, const Picture& flow, const Picture& inverse,
                 const Picture* valid) {
  const auto preimages = Grid<Preimage>::of(flow.size, for_each_row, [&](int x, int y) {
    const Preimage found = preimage_of(flow, place_of(x, y), place_of(x, y));
    set_vector(inverse, x, y, found.place - place_of(x, y));
    return found;
  });
  if (!valid) return;
  for_each_row(flow.size.height, [&](int y) {
    for (int x = 0; x < flow.size.width; ++x) {
      const bool holds = preimages.at(x, y).is_seen && comes_back(flow, inverse, place_of(x, y));
      set_level(*valid, 0, x, y, holds ? 1 : 0);
    }
  });
}

void find_motion(const ForEachRow& for_each_row, const Picture& flow, const Picture& next,
                 const Picture& motion) {
  for_each_row(flow.size.height, [&](int y) {
    for (int x = 0; x < flow.size.width; ++x) {
      const Vec2 pixel = place_of(x, y);
      set_vector(motion, x, y,
                 preimage_of(next, pixel + vector_at(flow, pixel), pixel, true).place - pixel);
    }
  });
}

void move_points(const Picture& flow, std::span<Keypoint> points) {
  for (Keypoint& point : points) {
    const Preimage found = preimage_of(flow, {point.x, point.y}, {point.x, point.y});
    point = {found.place.x, found.place.y, point.visible && found.is_seen};
  }
}

}  // namespace hazegen::reference
