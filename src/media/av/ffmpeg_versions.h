// Every difference between the versions of FFmpeg that hazegen builds against: 5.1 to 9.
#pragma once

#include <span>

#include "media/av/ffmpeg.h"

namespace hazegen::av {

inline std::int64_t duration_of(const AVFrame& frame) {
#if LIBAVUTIL_VERSION_MAJOR >= 58
  return frame.duration;
#else
  return frame.pkt_duration;
#endif
}

inline bool is_interlaced(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_INTERLACED
  return (frame.flags & AV_FRAME_FLAG_INTERLACED) != 0;
#else
  return frame.interlaced_frame != 0;
#endif
}

/// The options of a buffer source that describe this frame's colours.
inline std::string colour_options([[maybe_unused]] const AVFrame& frame) {
#if LIBAVCODEC_VERSION_MAJOR >= 61
  return ":colorspace=" + std::to_string(frame.colorspace) +
         ":range=" + std::to_string(frame.color_range);
#else
  return {};
#endif
}

/// Whether the file's picture is a mosaic, each of whose tiles FFmpeg gives as a stream.
inline bool has_tile_grid([[maybe_unused]] const AVFormatContext& format) {
#if LIBAVFORMAT_VERSION_MAJOR >= 61
  for (const AVStreamGroup* group : std::span(format.stream_groups, format.nb_stream_groups)) {
    if (group->type == AV_STREAM_GROUP_PARAMS_TILE_GRID) return true;
  }
#endif
  return false;
}

inline std::span<const std::uint8_t> side_data(const AVStream& stream, AVPacketSideDataType type) {
#if LIBAVCODEC_VERSION_MAJOR >= 61
  const AVPacketSideData* const found = av_packet_side_data_get(
      stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, type);
  if (!found) return {};
  return {found->data, found->size};
#else
  size_t size = 0;
  const std::uint8_t* const data = av_stream_get_side_data(&stream, type, &size);
  return {data, size};
#endif
}

}  // namespace hazegen::av
