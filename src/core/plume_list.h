// The entries of --plume, such as "x=0.3 y=0:0.1,2:0.4". Each changes some of the plume's
// parameters, and takes the rest from the look.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "hazegen/param_spec.h"

namespace hazegen {

/// The parameter that a key of an entry sets. Throws UsageError.
const ParamSpec& plume_param(std::string_view key);

/// Each parameter that an entry sets, with its text. Throws UsageError.
std::vector<std::pair<const ParamSpec*, std::string_view>> plume_values(std::string_view entry);

}  // namespace hazegen
