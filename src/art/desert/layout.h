// What a seed makes of the desert, and where the camera and the sun are in one frame of it.
//
// The land is in metres. The sky and the skyline are in heights of the frame at zoom 1.
#pragma once

#include "art/desert/camera.h"

namespace hazegen {

struct DesertLayout {
  /// Reads only the groups World, Sky and Land.
  DesertLayout(const Params& params, const Canvas& canvas, const Viewpoint& viewpoint);

  /// An independent random stream for each number. Any numbers would do; those in use give seed 0
  /// a good picture.
  Dice dice(std::uint32_t number) const { return Dice(world.seed).fork(number); }
  std::uint32_t salt(std::uint32_t number) const { return dice(number).bits(); }

  /// How far the camera has turned to the right of the home view, in heights.
  double turn() const { return (camera.heading - home.heading) * focal; }

  WorldParams world;
  SkyParams sky;
  LandParams land;
  Viewpoint view;

  Terrain terrain;    ///< Never automatic.
  double focal;       ///< At zoom 1, in heights.
  double half_width;  ///< Of the home view, in heights.
  /// How much longer the lens is than the usual one of 12 degrees.
  double magnification;
  /// Shrinks the skyline and the bends to fit: 1 from 16:9 up, down to ½ for a narrow frame.
  double aspect_scale;
  Route route;
  Camera home;  ///< Before any zoom, pan, tilt or drive.
  Camera camera;

  double dusk;         ///< From 0 under a high sun to 1 when it is on the horizon.
  double sun_azimuth;  ///< In radians to the right of the z axis.
  /// From the middle of the horizon as the camera sees it, in heights. Far off if it is behind.
  double sun_x;
  double sun_y;
  /// Where the light comes from. A high sun is drawn in the frame, but lights from its side.
  double light_azimuth;
  Place light;           ///< The same, as a unit vector in the view.
  double shadow_length;  ///< For each metre of height.
};

/// The moment with the desert's camera folded into its anchor, so that the haze, its mask and the
/// mirage stay on the world.
Moment follow_camera(Moment moment, const Canvas& canvas);

}  // namespace hazegen
