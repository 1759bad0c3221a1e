#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "media/read/demuxer.h"

namespace hazegen::av {

struct Decoded {
  Frame frame;  ///< Null at the end.
  /// Whether frames before this one, or before the end, were lost or left out as damaged.
  bool follows_damage = false;
};

/// The intact frames of a video track. After damage, it takes up again at the next keyframe.
class VideoDecoder {
 public:
  /// The file outlives the decoder.
  VideoDecoder(Demuxer& file, AVStream& stream, int threads, std::stop_token stop);

  /// `pts` is in the stream's time base.
  Decoded next();
  /// As Demuxer::seek.
  bool seek(double seconds);
  /// Known at the end: whether the file stops in its last frame, which was left out.
  bool stops_in_last_frame() const { return stops_in_last_frame_; }

 private:
  /// Packets are numbered in the order of decoding, and a frame has its packet's number.
  using Serial = std::int64_t;

  /// Packets from `first` on are damaged, until a keyframe that is `resume` or later.
  struct Damage {
    Serial first = 0;
    Serial resume = 0;
  };

  /// The state that a seek resets.
  struct Progress {
    Packet upcoming;  ///< Read ahead, to know which packet is the last.
    Loss loss_before_upcoming = Loss::kNone;
    std::vector<Packet> since_keyframe;  ///< Only of HEVC in MPEG-TS, for `is_cut`.
    bool has_started = false;
    std::optional<Ending> ending;  ///< Set once the last packet has been sent.
    bool is_draining = false;
    bool is_drained = false;
    int errors_in_a_row = 0;
    Serial sent = 0;                      ///< The number of the last packet.
    Serial newest_decoded = 0;            ///< The highest number of a frame so far.
    std::optional<double> next_frame_by;  ///< A frame later than this follows a gap.
    std::deque<Damage> damage_ahead;
    std::deque<Serial> possible_losses;
    std::optional<Serial> resume;  ///< Set while frames are being left out.
    bool has_unreported_damage = false;
    std::deque<Frame> held;  ///< B-frames, which are only as good as the frame that follows them.
    std::deque<Decoded> ready;
  };

  void read_ahead();
  bool is_cut(const AVPacket& packet);
  void send_packet();
  void step();
  void note_error(int status);
  bool excuses_last_frame(Serial first, Serial last);
  void begin_damage(Serial resume);
  void check_for_loss(const AVFrame& frame, Serial serial);
  void judge(Frame frame);
  void release(Frame frame);

  Demuxer& file_;
  AVStream& stream_;
  std::stop_token stop_;
  CodecContext decoder_;
  bool awaits_keyframe_;
  bool has_decoded_ = false;
  bool stops_in_last_frame_ = false;
  Progress progress_;
};

}  // namespace hazegen::av
