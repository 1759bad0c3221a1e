// The part of the table that matters to a front end which has no files.
#pragma once

#include "hazegen/param_spec.h"

namespace hazegen {

/// False for a parameter that only says how files are found, read, cut or written.
HAZEGEN_API bool engine_reads(const ParamSpec& param);

}  // namespace hazegen
