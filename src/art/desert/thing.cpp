#include "art/desert/thing.h"

#include <algorithm>

#include "art/desert/growth.h"
#include "art/desert/haze_matte.h"
#include "art/desert/reflection.h"
#include "art/desert/scatter.h"
#include "art/desert/skyline.h"

namespace hazegen {
namespace {

/// In metres. Nothing nearer is drawn.
constexpr double kNearPlane = 0.3;
/// A soft edge and a halo reach this many times their width past a shape's bounds.
constexpr double kEdgeReach = 1.4;

/// In a shader's units. The kernels paint nothing outside them, so they must grow with the shape.
struct Bounds {
  double half_width;
  double bottom;
  double top;
  double shadow_half_width = 0;  ///< 0 if its own shader draws it.
  bool keeps_haze_off = false;   ///< Whether it is tall enough to matter in the distance matte.
};

Bounds bounds_of(Kind kind) {
  switch (kind) {
    case Kind::kMountain:
    case Kind::kMesa: return {.half_width = 1, .bottom = 0, .top = 1.08};
    case Kind::kDune: return {.half_width = 1, .bottom = -0.3, .top = 1, .keeps_haze_off = true};
    case Kind::kSaguaro: return {0.3, -0.03, 1.03, 0.33, true};
    case Kind::kJoshuaTree: return {0.62, -0.04, 1.15, 0.62, true};
    case Kind::kBush:
    case Kind::kGrass: return {1.8, -0.85, 1.2};
    case Kind::kStone: return {1.8, -0.85, 1.05};
    case Kind::kPost: return {0.06, -0.02, 1.02, 0.16};
  }
  return {};
}

/// The pixels that some points in front of the camera span.
class Extent {
 public:
  explicit Extent(const Camera& camera) : camera_(camera) {}

  void add(double x, double height, double distance) {
    const double z = std::max(distance, kNearPlane / 2);
    const double column = camera_.column(x / z);
    const double row = camera_.row((height - kEyeHeight) / z);
    left_ = std::min(left_, column);
    right_ = std::max(right_, column);
    top_ = std::min(top_, row);
    bottom_ = std::max(bottom_, row);
  }

  Box box(double margin = 0) const {
    const auto index = [](double at, int count) {
      return static_cast<int>(std::ceil(std::clamp<double>(at, 0, count)));
    };
    const auto [width, height] = camera_.size;
    return {index(left_ - margin, width), index(right_ + margin, width),
            index(top_ - margin, height), index(bottom_ + margin, height)};
  }

 private:
  const Camera& camera_;
  double left_ = HUGE_VAL;
  double right_ = -HUGE_VAL;
  double top_ = HUGE_VAL;
  double bottom_ = -HUGE_VAL;
};

Box body_box(const Camera& camera, const Thing& thing, const Bounds& bounds, double lift = 0) {
  const double margin = kEdgeReach * (thing.softness + thing.halo);
  Extent extent(camera);
  for (const double instant : {-0.5, 0.5}) {
    const double x = thing.x - instant * thing.sweep_x;
    const double distance = thing.distance - instant * thing.sweep_z;
    const double half_width = bounds.half_width * thing.width + margin;
    extent.add(x - half_width, bounds.bottom * thing.height - margin + lift * distance, distance);
    extent.add(x + half_width, bounds.top * thing.height + margin + lift * distance, distance);
  }
  // The edge of a steep slope is wider.
  return extent.box(thing.optical_depth > 0 ? 3 : 0);
}

Box shadow_box(const DesertLayout& layout, const Thing& thing, const Bounds& bounds) {
  if (bounds.shadow_half_width == 0) return {};
  const Place light = layout.light;
  const double blur = std::hypot(thing.sweep_x, thing.sweep_z);
  const double across =
      bounds.shadow_half_width * thing.width + blur * std::abs(light.x) + std::abs(thing.sweep_x);
  const double length = thing.height * layout.shadow_length;
  Extent extent(layout.camera);
  for (const double along : {-0.1 * length - blur, (bounds.top + 0.1) * length + blur}) {
    for (const double side : {-across, across}) {
      extent.add(thing.x - along * light.x + side * light.z, 0,
                 thing.distance - along * light.z - side * light.x);
    }
  }
  return extent.box(2);
}

/// A landform is so wide that its two ends must each keep their bearing as the camera turns.
void span_bearings(Place& foot, double& half_width) {
  constexpr double kWidest = 1.5;
  const double bearing = std::atan2(foot.x, foot.z);
  const double spread = half_width / std::hypot(foot.x, foot.z);
  const double left = foot.z * std::tan(std::clamp(bearing - spread, -kWidest, kWidest - 0.01));
  const double right = foot.z * std::tan(std::clamp(bearing + spread, 0.01 - kWidest, kWidest));
  foot.x = (left + right) / 2;
  half_width = (right - left) / 2;
}

/// Sets how the shutter and the pixels blur it.
void set_blur(const DesertLayout& layout, Place foot, double size, bool moves, Thing& thing) {
  constexpr double kPixelsPerInstant = 3;
  constexpr double kMostInstants = 5;
  const Camera& camera = layout.camera;
  const double travel = moves ? std::min(layout.view.exposure, foot.z / 2) : 0;
  const Place way = camera.direction(layout.route.heading(camera.position.z));
  const double pixel = camera.pixel * foot.z;
  // How far its plane slides past a pixel's ray.
  const double blur = travel * std::hypot(way.x - way.z * foot.x / foot.z,
                                          way.z * std::max(size - kEyeHeight, kEyeHeight) / foot.z);
  const double instants =
      std::clamp(std::ceil(blur / pixel / kPixelsPerInstant), 1.0, kMostInstants);
  thing.sweep_x = static_cast<float>(travel * way.x);
  thing.sweep_z = static_cast<float>(travel * way.z);
  thing.instants = static_cast<int>(instants);
  thing.softness =
      static_cast<float>(std::max(std::hypot(pixel, 0.44 * blur / instants), 1e-4 * size));
}

void set_lighting(const DesertLayout& layout, Place foot, Thing& thing) {
  const double to_light = layout.light_azimuth - layout.camera.heading - std::atan2(foot.x, foot.z);
  // In heights, so that a low sun rims each thing on the side where it is drawn.
  const double aside = std::sin(to_light) * layout.focal;
  thing.sun_side = static_cast<float>(aside / std::hypot(aside, 0.13));
  thing.backlight = static_cast<float>(layout.dusk * std::cos(to_light));
}

/// Nothing, if neither it nor its shadow is in the frame.
std::optional<Thing> project(const DesertLayout& layout, const Specimen& specimen) {
  const Camera& camera = layout.camera;
  Place foot = camera.to_view(specimen.place);
  if (foot.z < kNearPlane) return {};
  const Bounds bounds = bounds_of(specimen.kind);
  const double pixels = specimen.size / (camera.pixel * foot.z);
  const double opacity = std::min((pixels - 0.6) / 1.2, 1.0);
  if (opacity <= 0) return {};

  const bool is_landform = specimen.optical_depth > 0;
  double width = specimen.size * specimen.stretch;
  if (is_landform) span_bearings(foot, width);
  constexpr double kHaloHeights = 0.009;
  const bool has_halo = bounds.keeps_haze_off && !is_landform;
  Dice dice(specimen.salt);
  Thing thing{.kind = specimen.kind,
              .salt = specimen.salt,
              .variant = static_cast<float>(dice.between(0, 1)),
              .x = static_cast<float>(foot.x),
              .distance = static_cast<float>(foot.z),
              .width = static_cast<float>(width),
              .height = static_cast<float>(specimen.size),
              .stretch = static_cast<float>(specimen.stretch),
              .opacity = static_cast<float>(opacity),
              .optical_depth = static_cast<float>(specimen.optical_depth),
              .haze = static_cast<float>(has_halo ? haze_at(foot.z) : 1),
              .halo = static_cast<float>(has_halo ? kHaloHeights * foot.z / layout.focal : 0)};
  set_blur(layout, foot, specimen.size, !is_landform, thing);
  thing.box = body_box(camera, thing, bounds);
  thing.shadow = shadow_box(layout, thing, bounds);
  if (thing.box.empty() && thing.shadow.empty()) return {};
  if (has_halo) thing.lift = static_cast<float>(reflection_lift(foot.z));
  if (has_halo || is_landform) thing.reflection = body_box(camera, thing, bounds, thing.lift);
  set_lighting(layout, foot, thing);
  if (thing.kind == Kind::kSaguaro) thing.arms = grow_arms(dice);
  if (thing.kind == Kind::kJoshuaTree) thing.branches = grow_branches(dice);
  return thing;
}

}  // namespace

std::vector<Thing> things_in_view(const DesertLayout& layout) {
  std::vector<Thing> things;
  const auto add = [&](const Specimen& specimen) {
    if (auto thing = project(layout, specimen)) things.push_back(std::move(*thing));
  };
  scatter(layout, add);
  std::ranges::stable_sort(things, {}, &Thing::distance);
  for (const Specimen& landform : skyline(layout)) add(landform);
  return things;
}

}  // namespace hazegen
