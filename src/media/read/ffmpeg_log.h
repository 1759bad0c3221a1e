#pragma once

namespace hazegen {

/// Replaces FFmpeg's log callback with one that prints nothing, and keeps errors and warnings for
/// messages. The log belongs to the whole process, so this is called only when the program asks.
void take_over_ffmpeg_log();

}  // namespace hazegen
