// What an input says about itself, carried into an output. Location is never carried.
#pragma once

#include <vector>

#include "media/read/demuxer.h"
#include "media/write/mastering_data.h"
#include "media/write/muxer.h"
#include "media/write/writer.h"

namespace hazegen::av {

/// The input's mastering data, unless the output is not HDR. It points into both arguments.
MasteringData mastering_to_keep(const Demuxer& input, const WriterSetup& setup);

/// Gives a muxer that has not started the input's tags, timecode, chapters, and spherical and
/// stereo 3D layout. Adds the names of what it cannot keep to `left_out`.
void copy_metadata(const Demuxer& input, const WriterSetup& setup, Muxer& muxer, AVStream& video,
                   std::vector<std::string>& left_out);

}  // namespace hazegen::av
