#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "media/av/file_io.h"
#include "media/read/elements.h"

namespace hazegen::av {

/// An AVI packet's position is this far into its chunk.
inline constexpr std::int64_t kAviChunkHeader = 8;

/// Whether frames are missing before a packet.
enum class Loss {
  kNone,
  /// The demuxer passed over some bytes. Frames were lost if their times also show a gap, which
  /// alone would only be a variable rate.
  kPossible,
  kCertain,
};

enum class Ending {
  kWhole,
  kUnknown,      ///< The format does not mark its end.
  kInLastFrame,  ///< It stops early, but holds at least a part of every frame that it knows of.
  /// The last frame lacks the padding that ends all but 1 in 184 whole ones.
  kMaybeInLastPacket,
  kCutShort,
};

FileBytes bytes_of(const FileIo& io);

/// Call between probing and opening. It keeps the bytes of a pipe that Integrity will need.
void prepare_to_follow(FileIo& io, const AVInputFormat& format);

/// Finds the holes and the cut end of a container, which FFmpeg passes over in silence.
class Integrity {
 public:
  /// `hidden` is what FFmpeg was kept from seeing. The others outlive this.
  Integrity(const AVFormatContext& format, AVStream& video, FileIo& io,
            std::vector<ByteRange> hidden, bool has_index);

  /// Takes every packet of the file, in order. Only those of the video can follow a loss.
  Loss follow(const AVPacket& packet);
  /// After a seek.
  void restart();
  /// Once the last packet has been read.
  Ending ending() const;
  bool has_index() const { return has_index_; }

 private:
  bool is(std::string_view name) const;
  std::optional<std::int64_t> element_of(const AVPacket& packet) const;
  Loss follow_elements(const AVPacket& packet);
  bool skipped_transport_packets(const AVPacket& packet) const;
  Loss count_bytes(const AVPacket& packet) const;
  bool ends_without_padding() const;
  bool ends_before_stated_duration() const;
  Ending ending_by_elements() const;
  Ending ending_by_index() const;

  const AVFormatContext& format_;
  AVStream& video_;
  FileIo& io_;
  FileBytes file_;
  ElementReader read_element_;  ///< Empty where bytes are counted instead.
  std::vector<ByteRange> hidden_;
  bool has_index_;
  double frame_seconds_;

  std::optional<std::int64_t> element_ = 0;  ///< The last one reached; unknown after a break.
  std::optional<std::int64_t> last_frame_at_ = 0;
  std::int64_t packets_since_frame_ = 0;
  std::int64_t bytes_since_frame_ = 0;
  std::int64_t packets_end_ = 0;  ///< In bytes.
  double streams_end_ = 0;        ///< In seconds, as are the next two.
  double frames_end_ = 0;         ///< Without subtitles, which may last far past their place.
  double last_decoding_time_ = 0;
};

/// The first entry of a stream's index that lies at or after a byte, or the count of its entries.
int index_entry_from(AVStream& stream, std::int64_t position);

}  // namespace hazegen::av
