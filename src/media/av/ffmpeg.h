// Ownership, errors and accessors for FFmpeg's C interface. Only src/media includes this.
#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
}

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace hazegen::av {

/// Frees with a function that takes the pointer, or its address.
template <auto kFree>
struct Free {
  template <class T>
  void operator()(T* object) const {
    if constexpr (requires { kFree(&object); }) {
      kFree(&object);
    } else {
      kFree(object);
    }
  }
};

using Frame = std::unique_ptr<AVFrame, Free<av_frame_free>>;
using Packet = std::unique_ptr<AVPacket, Free<av_packet_free>>;
using CodecContext = std::unique_ptr<AVCodecContext, Free<avcodec_free_context>>;

template <class T>
T* allocated(T* object) {
  if (!object) throw std::bad_alloc();
  return object;
}

inline Frame make_frame() { return Frame(allocated(av_frame_alloc())); }
inline Packet make_packet() { return Packet(allocated(av_packet_alloc())); }

/// `pixel_format` is an AVPixelFormat, which a frame holds as an int.
inline const AVPixFmtDescriptor& layout_of(int pixel_format) {
  return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(pixel_format));
}

inline std::string_view bytes_of(const AVPacket& packet) {
  return {reinterpret_cast<const char*>(packet.data), static_cast<size_t>(packet.size)};
}

/// Empty if the frame has none of this type.
inline std::span<const std::uint8_t> side_data(const AVFrame& frame, AVFrameSideDataType type) {
  const AVFrameSideData* const found = av_frame_get_side_data(&frame, type);
  if (!found) return {};
  return {found->data, found->size};
}

/// Gives the frame this side data, unless it has its own or `bytes` is empty.
template <class Bytes>
void attach_if_absent(AVFrame& frame, AVFrameSideDataType type, const Bytes& bytes) {
  if (bytes.empty() || av_frame_get_side_data(&frame, type)) return;
  std::ranges::copy(bytes, allocated(av_frame_new_side_data(&frame, type, bytes.size()))->data);
}

inline std::span<AVStream*> streams_of(const AVFormatContext& format) {
  return {format.streams, format.nb_streams};
}

inline bool has_type(const AVStream& stream, AVMediaType type) {
  return stream.codecpar->codec_type == type;
}

/// How long a frame of this video usually lasts.
double usual_frame_seconds(const AVStream& stream);

/// What FFmpeg has logged on this thread since the last `check`. It is empty without
/// take_over_ffmpeg_log, so it can add to a message, but no result may depend on it.
struct Complaints {
  std::string error;    ///< The first.
  std::string warning;  ///< The last.
};
Complaints& complaints();

/// Whether a call that has just failed with this status did so for lack of memory.
bool is_out_of_memory(int status);

/// Passes on a status that is no failure. Otherwise throws std::bad_alloc, or Error: "`failure`:
/// the cause".
int check(int status, std::string_view failure);

/// As `check`, for the calls that hand over a frame or a packet: whether one came.
bool received(int status, std::string_view failure);

}  // namespace hazegen::av
