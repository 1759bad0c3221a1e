#include "media/read/ffmpeg_log.h"

#include "media/av/ffmpeg.h"

namespace hazegen {

void take_over_ffmpeg_log() { av::capture_log(); }

}  // namespace hazegen
