// What a front end tells its users about this build and this machine.
#pragma once

#include <string>
#include <vector>

#include "hazegen/param_spec.h"

namespace hazegen {

/// The number of threads that a request for this many, or 0 for all, gets.
HAZEGEN_API int usable_threads(int requested);

/// The values of `codec` that this FFmpeg can encode.
HAZEGEN_API std::vector<std::string> available_codecs();

/// The versions of the media libraries in use, on one line.
HAZEGEN_API std::string media_library_versions();

/// A parameter's text as manifests hold it: a JSON number or boolean where it is one, and otherwise
/// a JSON string.
HAZEGEN_API std::string value_as_json(const ParamSpec& param, const std::string& text);

}  // namespace hazegen
