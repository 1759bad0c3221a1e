#pragma once

#include <span>
#include <stop_token>
#include <string>

#include "hazegen/limits.h"
#include "hazegen/units.h"
#include "media/av/ffmpeg.h"
#include "media/read/continuity.h"
#include "media/read/truncation.h"

namespace hazegen::av {

/// FFmpeg counts a picture's pixels with its rows padded.
inline constexpr std::int64_t kMaxPaddedPixels = kMaxPixels + 64 * kMaxSide;

/// Throws Error for a picture past the limits.
void check_size(Size size, const std::string& failure);

/// The packets of one local file. It opens nothing else, and throws Error for a damaged file.
class Demuxer {
 public:
  Demuxer(const std::string& path, const std::stop_token& stop);

  /// Whether the file is one picture, whose bytes are one packet.
  bool is_picture() const { return is_picture_; }
  /// Whether this demuxer's name starts with `name`.
  bool is(std::string_view name) const;
  /// Whether it is a HEIC or AVIF picture, which FFmpeg reads as a video.
  bool is_heif() const;
  /// Whether it is a broadcast format, which may start anywhere and restart its clock.
  bool may_jump() const { return (format_->iformat->flags & AVFMT_TS_DISCONT) != 0; }
  AVFormatContext& format() const { return *format_; }
  std::span<AVStream*> streams() const { return {format_->streams, format_->nb_streams}; }
  /// The track that players show; null if there is none.
  AVStream* main_video() const { return main_video_; }
  const FileIo& io() const { return io_; }
  const std::string& failure() const { return io_.file().failure(); }

  /// The next packet of any stream, or null at the end.
  Packet read();
  /// Whether the packet just read, or those before it in its stream, are known to be incomplete.
  bool lost_data(const AVPacket& packet) const;
  /// Goes to the keyframe at or before a time, in the formats where that is dependable.
  bool seek(const AVStream& stream, double seconds);

 private:
  void open();
  void find_streams();
  std::string logged_damage() const;

  FileIo io_;
  std::unique_ptr<AVFormatContext, Free<avformat_close_input>> format_;
  bool is_picture_ = false;
  AVStream* main_video_ = nullptr;
  std::string damage_ahead_;  ///< Found while probing, beyond the packets that it kept.
  ReadExtent extent_;
  Continuity continuity_;
};

}  // namespace hazegen::av
