// Which of an EXR file's channels make the picture.
#pragma once

#include "media/exr/exr_file.h"
#include "media/exr/exr_reader.h"

namespace hazegen {

/// Sets the part and the channels of `origin`. Throws Error if the file has no such layer.
void choose_exr_channels(const Imf::MultiPartInputFile& file, const ExrChoice& choice,
                         ExrOrigin& origin);

}  // namespace hazegen
