#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "media/av/filter_graph.h"
#include "media/read/track_header.h"
#include "media/read/video_decoder.h"

namespace hazegen::av {

/// The intact frames of a video track as a player shows them: progressive and cropped, and each
/// with the orientation, pixel shape and colours that its file states.
class VideoTrack {
 public:
  /// Takes the main track, or the stream with this index.
  VideoTrack(std::unique_ptr<Demuxer> file, int threads, const std::stop_token& stop,
             std::optional<int> index = {});

  const Demuxer& file() const { return *file_; }
  AVStream& stream() const { return stream_; }
  bool stops_in_last_frame() const { return decoder_.stops_in_last_frame(); }

  /// As in VideoDecoder.
  Decoded next();
  bool seek(double seconds);

 private:
  void add_what_the_file_states(AVFrame& frame);
  void mark_fields(AVFrame& frame) const;
  void deinterlace(Decoded decoded);
  void finish(Frame frame);

  std::unique_ptr<Demuxer> file_;
  AVStream& stream_;
  int threads_;
  VideoDecoder decoder_;
  TrackHeader header_;
  std::string display_matrix_;  ///< The last one signalled, which holds until there is another.
  std::optional<FilterGraph> deinterlacer_;
  std::string deinterlacer_input_;
  bool has_unreported_damage_ = false;
  std::deque<Decoded> ready_;
};

}  // namespace hazegen::av
