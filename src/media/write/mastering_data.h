#pragma once

#include <span>

#include "media/av/ffmpeg.h"
#include "media/write/encoder_settings.h"

namespace hazegen::av {

/// HDR10's static metadata, as FFmpeg's side data. Either part may be empty.
struct MasteringData {
  std::span<const std::uint8_t> display;      ///< An AVMasteringDisplayMetadata.
  std::span<const std::uint8_t> light_level;  ///< An AVContentLightMetadata: MaxCLL and MaxFALL.

  bool empty() const { return display.empty() && light_level.empty(); }
  /// Has x264 or x265 write it into the bitstream, where most players look for it. The user's own
  /// parameters win.
  EncoderSettings added_to(EncoderSettings settings) const;
  /// Has the container hold it.
  void add_to(AVStream& stream) const;
};

}  // namespace hazegen::av
