// The entries of --plume, such as "x=0.3 y=0:0.1,2:0.4". Each changes some of the plume's
// parameters, and takes the rest from the look.
#pragma once

#include <string_view>

#include "core/look.h"

namespace hazegen {

/// The parameter that a key of an entry sets. Throws UsageError.
const ParamSpec& plume_param(std::string_view key);

/// The look with one entry's values, and no list of its own. Throws UsageError.
Look plume_look(Look look, std::string_view entry);

}  // namespace hazegen
