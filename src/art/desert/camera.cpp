#include "art/desert/camera.h"

#include <algorithm>
#include <numbers>

namespace hazegen {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// A driver looks towards the road ahead, but not all the way.
double driver_heading(const Route& route, double z) {
  constexpr double kLookAhead = 25;
  return 0.7 * route.heading(z + kLookAhead);
}

}  // namespace

Viewpoint Viewpoint::of(const Moment& moment) {
  // Land that repeats in less than this would be stripes, so the speed is nudged to it or to 0.
  constexpr double kShortestLap = 8;
  // In metres. A few instants could not stand for a longer blur.
  constexpr double kLongestExposure = 4;
  constexpr double kUsualShutter = 1.0 / 60;
  Motion drive = moment.motion("drive");
  if (drive.per_loop != 0 && std::abs(drive.per_loop) < kShortestLap) {
    const Motion laps = drive * (1 / kShortestLap);
    const double per_loop = laps.whole_per_loop() * kShortestLap;
    drive = {.now = laps.closed() * kShortestLap,
             .per_loop = per_loop,
             .per_second = per_loop == 0 ? 0 : drive.per_second};
  }
  const double shutter = moment.params.haze.shutter.value_or(kUsualShutter);
  const CameraParams& camera = moment.params.camera;
  return {.zoom = camera.zoom,
          .pan = camera.pan * kRadiansPerDegree,
          .tilt = camera.tilt * kRadiansPerDegree,
          .travelled = drive.now,
          .exposure = std::min(std::abs(drive.per_second) * shutter, kLongestExposure),
          .lap = std::abs(drive.per_loop)};
}

double focal_length(const WorldParams& world) {
  return 0.5 / std::tan(world.fov / 2 * kRadiansPerDegree);
}

Camera::Camera(const WorldParams& world, const Canvas& canvas, const Route& route, double aside,
               const Viewpoint& view)
    : size(canvas.size),
      pixel_aspect(canvas.pixel_aspect),
      pixel(1 / (focal_length(world) * view.zoom * size.height)),
      centre_column((size.width - 1) / 2.0),
      horizon_row((size.height - 1) / 2.0 + (0.5 - world.horizon) * view.zoom * size.height +
                  std::tan(view.tilt) / pixel),
      position{route.centre(view.travelled) + route.lane, view.travelled},
      heading(driver_heading(route, view.travelled) + aside + view.pan),
      sine(std::sin(heading)),
      cosine(std::cos(heading)) {}

Place Camera::to_view(Place in_world) const {
  const double x = in_world.x - position.x;
  const double z = in_world.z - position.z;
  return {x * cosine - z * sine, x * sine + z * cosine};
}

Place Camera::to_world(Place in_view) const {
  return {position.x + in_view.x * cosine + in_view.z * sine,
          position.z - in_view.x * sine + in_view.z * cosine};
}

Place Camera::direction(double azimuth) const {
  return {std::sin(azimuth - heading), std::cos(azimuth - heading)};
}

}  // namespace hazegen
