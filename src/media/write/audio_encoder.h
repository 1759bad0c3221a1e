#pragma once

#include "media/write/carried_track.h"

namespace hazegen::av {

/// An encoder that suits the source and the container, and the stream that its packets go to. It
/// takes samples in runs of any length.
class AudioEncoder {
 public:
  explicit AudioEncoder(const TrackRoute& route);

  const AVCodecContext& context() const { return *encoder_; }
  bool is_lossy() const;
  /// How many samples it has been given.
  std::int64_t samples() const { return samples_; }

  /// The frame has the encoder's format. Null gives silence.
  void append(const AVFrame* frame, std::int64_t first, std::int64_t count);
  void drain();

 private:
  void send(const AVFrame* frame);

  Muxer& muxer_;
  CodecContext encoder_;
  AVStream& stream_;
  Frame filling_;
  std::int64_t samples_ = 0;
};

}  // namespace hazegen::av
