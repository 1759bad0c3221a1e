// EXR's ZIP compression by libdeflate, which is much quicker than the zlib in OpenEXR 3.1.
#pragma once

#include <ImfHeader.h>

#include <map>
#include <string>

#include "media/exr/exr_file.h"

namespace hazegen {

/// Whether `zipped_exr` can write scan lines with this header.
bool is_plain_zip(const Imf::Header& header);

/// A file of one part. Each window covers the data window, and a channel without one is zeros.
std::string zipped_exr(const Imf::Header& header, const std::map<std::string, ExrWindow>& samples);

}  // namespace hazegen
