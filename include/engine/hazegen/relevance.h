// Which parameters matter to a look, for front ends that choose what to show.
#pragma once

#include <span>
#include <string>

#include "hazegen/param_spec.h"
#include "hazegen/settings.h"

namespace hazegen {

/// Why no value of the parameter would change what these settings render, as a clause such as
/// "there is no --mask". Empty if it acts. For an image in memory, pass `settings.for_image()`.
HAZEGEN_API std::string why_inactive(const ParamSpec& param, const Settings& settings);

/// The few parameters that most looks are made with, in the order to show them.
HAZEGEN_API std::span<const ParamSpec* const> main_params();
HAZEGEN_API bool is_main(const ParamSpec& param);

}  // namespace hazegen
