// The desert's matte for `--mask distance`, which runs from 0 for near to 1 for far. The mask is
// its square root, and the mirage forms only where the mask is strong.
#pragma once

#include "art/desert/camera.h"

namespace hazegen {

/// The matte of something upright that is so many metres away.
double haze_at(double distance);

/// The mirage mirrors the finished picture, but nothing that is nearer than its pools can show in
/// them. This carries such a thing's matte over to where its reflection would be.
void keep_near_things_out_of_mirage(const Camera& camera, const Picture& matte);

}  // namespace hazegen
