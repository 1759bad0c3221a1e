#pragma once

#include <deque>
#include <optional>

#include "media/av/filter_graph.h"
#include "media/read/demuxer.h"

namespace hazegen::av {

/// The progressive frames of a video. Each carries the
/// orientation, pixel shape and matrix that its file states. Throws Error for any damage.
class VideoDecoder {
 public:
  VideoDecoder(std::unique_ptr<Demuxer> file, int threads, const std::stop_token& stop);

  const Demuxer& demuxer() const { return *demuxer_; }
  AVStream& stream() const { return *stream_; }

  /// Null at the end. `pts` is in the stream's time base.
  Frame next();
  /// As Demuxer::seek.
  bool seek(double seconds);

 private:
  Packet next_packet();
  Frame decode();
  void add_what_the_file_states(AVFrame& frame) const;
  void deinterlace(Frame frame);

  int threads_;
  std::stop_token stop_;
  std::unique_ptr<Demuxer> demuxer_;
  AVStream* stream_;
  std::string failure_;
  std::atomic<bool> concealed_ = false;
  CodecContext decoder_;
  bool awaits_keyframe_;
  std::optional<FilterGraph> deinterlacer_;
  std::string deinterlacer_input_;
  std::deque<Frame> ready_;
};

}  // namespace hazegen::av
