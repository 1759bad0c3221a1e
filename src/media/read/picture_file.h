// Decodes one picture file with the library that suits it: libvips, OpenEXR, or FFmpeg for the
// rest.
#pragma once

#include <string>

#include "media/av/ffmpeg.h"
#include "media/read/frame_source.h"

namespace hazegen {

struct PictureFile {
  std::string bytes;
  std::string failure;                 ///< How an error about it begins.
  AVCodecID codec = AV_CODEC_ID_NONE;  ///< Needed only where FFmpeg is to decode it.
};

/// Throws Error for a camera's raw file, of which libraries give the thumbnail or the bare mosaic.
void refuse_camera_raw(const std::string& path);

/// The upright picture. Throws Error for a file that is damaged or cut short.
TaggedPicture decode_picture(PictureFile file, const ReaderOptions& options);

}  // namespace hazegen
