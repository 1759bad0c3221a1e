#pragma once

#include <map>

#include "media/write/encoder.h"
#include "media/write/mastering_data.h"
#include "media/write/muxer.h"
#include "media/write/writer.h"

namespace hazegen::av {

/// An encoder, and the stream of a muxer that its packets go to.
class VideoStream {
 public:
  /// Adds the stream. `picture` has the coded size.
  VideoStream(const WriterSetup& setup, const PictureSpec& picture, int ticks_per_second,
              Muxer& muxer, const MasteringData& mastering);

  const AVCodecContext& encoder() const { return *encoder_; }
  AVStream& stream() { return stream_; }
  std::string encoder_arguments() const { return settings_.as_arguments(); }
  std::int64_t to_ticks(double seconds) const;

  /// Both the frame's `pts` and `duration` are in ticks.
  void write(const AVFrame& frame, std::int64_t duration);
  void drain() { send(nullptr); }

 private:
  void send(const AVFrame* frame);

  Muxer& muxer_;
  EncoderSettings settings_;
  CodecContext encoder_;
  AVStream& stream_;
  /// By `pts`, for frames inside the encoder: without one, MP4 gives the last frame no length.
  std::map<std::int64_t, std::int64_t> durations_;
  std::int64_t frames_ = 0;
};

}  // namespace hazegen::av
