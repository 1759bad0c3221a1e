// Every difference between the versions of FFmpeg that hazegen builds against: 5.1 to 9.
#pragma once

#include <algorithm>
#include <bit>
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

inline void set_interlacing(AVFrame& frame, bool has_fields, bool top_first) {
#ifdef AV_FRAME_FLAG_INTERLACED
  frame.flags &= ~(AV_FRAME_FLAG_INTERLACED | AV_FRAME_FLAG_TOP_FIELD_FIRST);
  if (has_fields) frame.flags |= AV_FRAME_FLAG_INTERLACED;
  if (top_first) frame.flags |= AV_FRAME_FLAG_TOP_FIELD_FIRST;
#else
  frame.interlaced_frame = has_fields ? 1 : 0;
  frame.top_field_first = top_first ? 1 : 0;
#endif
}

inline bool is_keyframe(const AVFrame& frame) {
#ifdef AV_FRAME_FLAG_KEY
  return (frame.flags & AV_FRAME_FLAG_KEY) != 0;
#else
  return frame.key_frame != 0;
#endif
}

/// Numbers the packet that is about to be sent. Its frame comes out with that `serial_of`.
inline void set_serial(AVCodecContext& decoder, [[maybe_unused]] AVPacket& packet,
                       std::int64_t serial) {
#ifdef AV_CODEC_FLAG_COPY_OPAQUE
  decoder.flags |= AV_CODEC_FLAG_COPY_OPAQUE;
  packet.opaque = std::bit_cast<void*>(static_cast<std::intptr_t>(serial));
#else
  decoder.reordered_opaque = serial;
#endif
}

inline std::int64_t serial_of(const AVFrame& frame) {
#ifdef AV_CODEC_FLAG_COPY_OPAQUE
  return std::bit_cast<std::intptr_t>(frame.opaque);
#else
  return frame.reordered_opaque;
#endif
}

inline void allow_callbacks_on_any_thread([[maybe_unused]] AVCodecContext& decoder) {
#if LIBAVCODEC_VERSION_MAJOR < 60
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  decoder.thread_safe_callbacks = 1;
#pragma GCC diagnostic pop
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

/// A portable float map is stored from the bottom up, which FFmpeg knows from version 6.
inline bool is_decoded_upside_down(AVCodecID id) {
  return LIBAVCODEC_VERSION_MAJOR < 60 && (id == AV_CODEC_ID_PFM || id == AV_CODEC_ID_PHM);
}

}  // namespace hazegen::av
