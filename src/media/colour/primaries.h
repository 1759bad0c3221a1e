#pragma once

#include "picture/picture_spec.h"

namespace hazegen {

/// Linear float RGB in other primaries. Each side is given by its matrix to BT.709, or by nothing
/// for BT.709 itself. Shares the samples when nothing changes.
Picture change_primaries(const Picture& light, const std::optional<ColourMatrix>& from,
                         const std::optional<ColourMatrix>& to);

}  // namespace hazegen
