#pragma once

#include "media/write/encoder.h"
#include "media/write/muxer.h"
#include "media/write/writer.h"

namespace hazegen {

inline constexpr int kGifTicksPerSecond = 100;

/// Encodes frames of palette indices. FFmpeg's encoder draws an opaque frame over the one before,
/// and leaves it in place under the next. That is wrong beside a frame with clear pixels, so each
/// frame waits here until the next is known.
class GifStream {
 public:
  /// Adds the stream.
  GifStream(const WriterSetup& setup, av::Muxer& muxer);

  std::string encoder_arguments() const { return settings_.as_arguments(); }
  void write(av::Frame frame);
  void drain();

 private:
  void send_held(bool is_next_clear);

  av::Muxer& muxer_;
  EncoderSettings settings_;
  av::CodecContext encoder_;
  AVStream& stream_;
  bool has_alpha_;
  std::int64_t usual_flags_ = 0;
  av::Frame held_;
  bool is_held_clear_ = false;  ///< Whether it has any clear pixel.
  bool was_wiped_ = false;      ///< Whether the frame before it is removed.
};

}  // namespace hazegen
