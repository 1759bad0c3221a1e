// The desert's one camera: a pinhole at eye height, whose picture plane stays upright. A tilt
// shifts that plane, so verticals stay parallel and every row looks at one distance.
#pragma once

#include "art/desert/route.h"
#include "core/mirage_geometry.h"
#include "hazegen/moment.h"
#include "picture/frame.h"

namespace hazegen {

/// The depth of the sky, in metres.
inline constexpr double kSkyDistance = 1e5;

/// All that a moment adds to the groups World, Sky and Land to fix what is seen of the land. The
/// default is the home view, for which the seed composes it.
struct Viewpoint {
  static Viewpoint of(const Moment& moment);

  double zoom = 1;
  double pan = 0;  ///< These two are in radians.
  double tilt = 0;
  double travelled = 0;  ///< These three are in metres along z.
  double exposure = 0;   ///< How far the camera goes while the shutter is open.
  double lap = 0;        ///< How far it goes in a loop, or 0.

  bool operator==(const Viewpoint&) const = default;
};

/// On the ground, in metres: in the world, or with x to the right of a camera and z ahead of it.
struct Place {
  double x = 0;
  double z = 0;
};

/// The focal length at zoom 1, in frame heights.
double focal_length(const WorldParams& world);

struct Camera {
  /// `aside` is how far it looks to the right of the road, in radians.
  Camera(const WorldParams& world, const Canvas& canvas, const Route& route, double aside,
         const Viewpoint& view);

  Place to_view(Place in_world) const;
  Place to_world(Place in_view) const;
  /// A direction in the world, in radians to the right of the z axis, as a unit vector in the view.
  Place direction(double azimuth) const;

  /// The slopes of the ray through a pixel: to the right and up, for each metre ahead.
  double right(double column) const { return (column - centre_column) * pixel * pixel_aspect; }
  double up(double row) const { return (horizon_row - row) * pixel; }
  double column(double right) const { return centre_column + right / (pixel * pixel_aspect); }
  double row(double up) const { return horizon_row - up / pixel; }

  Size size;
  double pixel_aspect;
  double pixel;  ///< The difference in slope between one row and the next.
  double centre_column;
  double horizon_row;
  Place position;
  double heading;  ///< In radians to the right of the z axis.
  double sine;     ///< Of the heading.
  double cosine;
};

}  // namespace hazegen
