// What differs between FFmpeg 5.1 and later versions when a file is written.
#pragma once

#include <algorithm>
#include <span>

#include "media/av/ffmpeg.h"

namespace hazegen::av {

inline void add_side_data(AVStream& stream, AVPacketSideDataType type,
                          std::span<const std::uint8_t> bytes) {
#if LIBAVCODEC_VERSION_MAJOR >= 61
  AVCodecParameters& codec = *stream.codecpar;
  std::uint8_t* const copy =
      allocated(av_packet_side_data_new(&codec.coded_side_data, &codec.nb_coded_side_data, type,
                                        bytes.size(), 0))
          ->data;
#else
  std::uint8_t* const copy = allocated(av_stream_new_side_data(&stream, type, bytes.size()));
#endif
  std::ranges::copy(bytes, copy);
}

}  // namespace hazegen::av
