// The frames of picture files: a still, an animated WebP, or a numbered sequence.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "media/read/frame_source.h"

namespace hazegen {

namespace av {
class Demuxer;
}

/// Null unless `path` names a sequence, or a file whose signature shows it to be a picture. It
/// reads nothing from a pipe.
std::unique_ptr<FrameSource> open_picture_files(const std::string& path,
                                                const ReaderOptions& options);

/// What the header of one picture file says. Nothing for any input that must be opened to tell.
std::optional<InputInfo> peek_still(const std::string& path);

/// A file or pipe that FFmpeg's probe has found to hold one picture.
std::unique_ptr<FrameSource> open_probed_picture(std::unique_ptr<av::Demuxer> file,
                                                 const ReaderOptions& options);

}  // namespace hazegen
