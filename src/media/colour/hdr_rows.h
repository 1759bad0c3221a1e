// The arithmetic that takes HDR video to an SDR display, in one pass over each row.
#pragma once

#include "picture/picture_spec.h"

namespace hazegen {

/// Light up to `knee` stays as it is, and a Möbius curve takes `peak` to white.
struct RollOff {
  float knee;
  float peak;
};

struct HdrDisplay {
  int transfer;                    ///< ColourTags::kPq or kHlg.
  std::array<float, 3> luminance;  ///< The weights of the signal's primaries.
  ColourMatrix to_shown;           ///< From those primaries to the display's.
  RollOff roll_off;
};

// Both work in place, on float RGB from Picture::allocate, since they use the rows' padding.

/// From an HDR signal to BT.1886's.
void show_hdr(const Picture& signal, const HdrDisplay& display);

/// For linear light. The three channels get one gain, which keeps the hue.
void roll_off(const Picture& light, RollOff curve);

}  // namespace hazegen
