// The desert's matte for `--mask distance`, which runs from 0 for near to 1 for far. The mask is
// its square root, and the mirage forms only where the mask is strong.
#pragma once

namespace hazegen {

/// The matte of something upright that is so many metres away.
double haze_at(double distance);

}  // namespace hazegen
