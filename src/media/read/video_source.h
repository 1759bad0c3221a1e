#pragma once

#include <memory>

#include "media/read/demuxer.h"
#include "media/read/frame_source.h"

namespace hazegen {

/// The frames of a file's main video track.
std::unique_ptr<FrameSource> open_video(std::unique_ptr<av::Demuxer> file,
                                        const ReaderOptions& options);

}  // namespace hazegen
