#pragma once

#include "picture/picture.h"

struct AVFrame;

namespace hazegen::av {

/// How a stored picture is turned or mirrored to be shown: one of EXIF's eight ways.
struct Orientation {
  int exif = 1;

  /// The quarter turn nearest to the frame's display matrix.
  static Orientation of(const AVFrame& frame);

  bool is_upright() const { return exif < 2 || exif > 8; }
  bool transposes() const { return exif >= 5 && exif <= 8; }
};

Picture turned_upright(const Picture& picture, Orientation orientation);

}  // namespace hazegen::av
