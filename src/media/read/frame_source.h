#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "files/file_pattern.h"
#include "media/av/filter_graph.h"
#include "media/read/demuxer.h"

namespace hazegen::av {

/// The progressive frames of a picture, a numbered sequence or a video. Each carries the
/// orientation, pixel shape and matrix that its file states. Throws Error for any damage.
class FrameSource {
 public:
  FrameSource(const std::string& path, int threads, const std::stop_token& stop);

  const Demuxer& demuxer() const { return demuxer_; }
  AVStream& stream() const { return *stream_; }
  bool is_sequence() const { return files_.pattern.has_value(); }
  /// How many files hold its pictures; 0 for a video.
  std::int64_t picture_count() const { return demuxer_.is_picture() ? files_.count : 0; }

  /// Null at the end. `pts` is in the stream's time base, or counts the picture files.
  Frame next();
  /// As Demuxer::seek, or to that file of a sequence.
  bool seek(double seconds_or_file);

 private:
  struct Files {
    std::optional<FilePattern> pattern;
    std::int64_t first = 0;
    std::int64_t count = 1;
  };

  static Files list_files(const std::string& path);
  Packet next_picture_file();
  Packet next_packet();
  Frame decode();
  void add_what_the_file_states(AVFrame& frame) const;
  void deinterlace(Frame frame);

  Files files_;
  int threads_;
  std::stop_token stop_;
  Demuxer demuxer_;
  AVStream* stream_;
  std::string failure_;
  std::atomic<bool> concealed_ = false;
  CodecContext decoder_;
  std::int64_t next_file_ = 0;
  bool awaits_keyframe_;
  std::optional<FilterGraph> deinterlacer_;
  std::string deinterlacer_input_;
  std::deque<Frame> ready_;
};

}  // namespace hazegen::av
