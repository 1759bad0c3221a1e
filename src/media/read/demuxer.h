#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "hazegen/limits.h"
#include "hazegen/units.h"
#include "media/av/file_io.h"
#include "media/read/continuity.h"
#include "media/read/integrity.h"

namespace hazegen::av {

/// FFmpeg counts a picture's pixels with its rows padded.
inline constexpr std::int64_t kMaxPaddedPixels = kMaxPixels + 64 * kMaxSide;

/// The packets of one local file. It opens nothing else. Throws Error if it cannot be opened or
/// read.
class Demuxer {
 public:
  Demuxer(const std::string& path, const std::stop_token& stop);

  /// Whether the file is one picture, which is not read in packets. A HEIC or AVIF then has nothing
  /// but `io`.
  bool is_picture() const { return is_picture_; }
  /// Whether this demuxer's name starts with `name`.
  bool is(std::string_view name) const;
  bool is_animated_avif() const { return io_.head().find("ftypavis") == 4; }
  /// Whether it is a broadcast format, which may start anywhere and restart its clock.
  bool may_jump() const { return (format_->iformat->flags & AVFMT_TS_DISCONT) != 0; }
  AVFormatContext& format() const { return *format_; }
  std::span<AVStream*> streams() const { return streams_of(*format_); }
  /// The track that players show; null if there is none.
  AVStream* main_video() const { return main_video_; }
  const FileIo& io() const { return io_; }
  const std::string& failure() const { return io_.file().failure(); }

  /// What the container itself says, whatever the codec does.
  AVFieldOrder field_order(const AVStream& stream) const;

  /// The next packet of any stream, or null at the end. It passes over damage.
  Packet read();
  /// Whether frames of the main video are missing before the packet just read.
  Loss loss() const { return loss_; }
  /// How the main video ends, once `read` has given null.
  Ending ending() const;
  /// Goes to the keyframe at or before a time, in the formats where that is dependable.
  bool seek(const AVStream& stream, double seconds);

 private:
  std::vector<ByteRange> hide_lost_fragments();
  void open();
  [[noreturn]] void refuse(std::string_view format, int status) const;
  void correct_unknown_durations();
  void find_streams();
  Packet read_past_errors();
  bool resume_at_keyframe_after(std::int64_t position);

  FileIo io_;
  std::unique_ptr<AVFormatContext, Free<avformat_close_input>> format_;
  bool is_picture_ = false;
  AVStream* main_video_ = nullptr;
  std::vector<AVFieldOrder> field_orders_;
  std::optional<Integrity> integrity_;
  Loss loss_ = Loss::kNone;
  bool gave_up_ = false;  ///< Whether damage kept it from reaching the file's end.
  Continuity continuity_;
};

}  // namespace hazegen::av
