#pragma once

namespace hazegen {

/// Replaces the log callback of the whole process with one that prints nothing. Only a program's
/// own wish may call this.
void take_over_ffmpeg_log();

}  // namespace hazegen
