// The pieces of a sky, which the scenes share.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

Rgb sky_gradient(const Params& params, double height);

/// A drifting fbm less its mean. `point` is in cells at time 0.
double cloud_noise(const Moment& moment, Vec2 point, int octaves = 4);

/// How much cloud there is, from 0 to 1.
double cloud(const Params& params, double noise);

Rgb with_cloud(const Params& params, Rgb sky, double amount);

Rgb with_sun(const Params& params, Rgb sky, Vec2 offset);

}  // namespace hazegen::reference
