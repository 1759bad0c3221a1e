#include "media/read/video_decoder.h"

#include <algorithm>
#include <cerrno>
#include <utility>

#include "hazegen/error.h"
#include "media/av/ffmpeg_versions.h"
#include "media/read/concealment.h"
#include "media/read/decoder.h"
#include "media/read/last_frame.h"
#include "picture/picture_spec.h"

namespace hazegen::av {
namespace {

/// The furthest that any codec moves a frame between the orders of decoding and showing.
constexpr std::int64_t kLongestReordering = 16;

/// Whether the packet ends in one repeated byte, as it does when a hole begins inside it.
bool ends_in_filler(const AVPacket& packet) {
  constexpr int kRun = 8;
  const std::uint8_t* const end = packet.data + packet.size;
  return packet.size >= kRun && std::count(end - kRun, end, end[-1]) == kRun;
}

/// Whether a disk sector of zeros lies in the packet, or runs from it into the next. HEVC has so
/// many only as padding, before a start code or at a packet's end, yet its decoder reads on through
/// them.
bool has_zeroed_sector(const AVPacket& packet, const AVPacket* next) {
  static const std::string kSector(512, '\0');
  const std::string_view bytes = bytes_of(packet);
  const size_t after = bytes.find_first_not_of('\0', bytes.find(kSector));
  if (after != std::string_view::npos) return bytes[after] != 1;
  return bytes.ends_with('\0') && next != nullptr &&
         bytes_of(*next).starts_with(kSector.substr(0, 8));
}

/// A decoder's thread that runs out of memory reports only that its frame failed. Throws
/// std::bad_alloc if there is no room now for another frame and its tables.
void require_room_to_decode(const AVCodecParameters& video) {
  constexpr std::int64_t kBytesPerPixel = 8;
  constexpr Size kSmallestGuess{1920, 1080};
  const std::int64_t pixels =
      std::max(Size{video.width, video.height}.area(), kSmallestGuess.area());
  av_free(allocated(av_malloc(pixels * kBytesPerPixel)));
}

}  // namespace

VideoDecoder::VideoDecoder(Demuxer& file, AVStream& stream, int threads, std::stop_token stop)
    : file_(file),
      stream_(stream),
      stop_(std::move(stop)),
      decoder_(open_decoder(stream, file.failure(), threads)),
      awaits_keyframe_(file.may_jump()) {}

void VideoDecoder::read_ahead() {
  Loss& loss = progress_.loss_before_upcoming = Loss::kNone;
  Packet& packet = progress_.upcoming;
  while ((packet = file_.read())) {
    if (stop_.stop_requested()) throw Cancelled();
    loss = std::max(loss, file_.loss());
    if (packet->stream_index != stream_.index || packet->size == 0) continue;
    if (awaits_keyframe_ && (packet->flags & AV_PKT_FLAG_KEY) == 0) continue;
    awaits_keyframe_ = false;
    return;
  }
}

/// Takes each packet in turn. Other decoders than HEVC's notice for themselves that data runs out.
bool VideoDecoder::is_cut(const AVPacket& packet) {
  constexpr size_t kMostKept = 1000;  // For a stream that has no keyframes.
  if (decoder_->codec_id != AV_CODEC_ID_HEVC || !file_.is("mpegts")) return false;
  std::vector<Packet>& kept = progress_.since_keyframe;
  if ((packet.flags & AV_PKT_FLAG_KEY) != 0 || kept.size() == kMostKept) kept.clear();
  kept.emplace_back(allocated(av_packet_clone(&packet)));
  return progress_.ending == Ending::kMaybeInLastPacket &&
         !ends_in_whole_frame(stream_, kept, file_.failure());
}

void VideoDecoder::send_packet() {
  Progress& now = progress_;
  if (!std::exchange(now.has_started, true)) read_ahead();
  const Packet packet = std::move(now.upcoming);
  Loss loss = now.loss_before_upcoming;
  if (packet) read_ahead();
  if (!now.upcoming && !now.ending) {
    now.ending = file_.ending();
    stops_in_last_frame_ = now.ending == Ending::kInLastFrame;
    if (now.ending == Ending::kCutShort) now.possible_losses.push_back(now.sent + 2);
  }
  if (!packet) {
    now.is_draining = true;
    return note_error(avcodec_send_packet(decoder_.get(), nullptr));
  }

  const Serial serial = ++now.sent;
  bool is_incomplete = is_cut(*packet) || (packet->flags & AV_PKT_FLAG_CORRUPT) != 0;
  // A broadcast stream marks a packet where its counters jump, which they also do at a join.
  if (is_incomplete && file_.may_jump() && now.upcoming) {
    is_incomplete = false;
    loss = std::max(loss, Loss::kPossible);
  }
  const bool precedes_hole =
      now.loss_before_upcoming != Loss::kNone || now.ending == Ending::kCutShort;
  is_incomplete |= precedes_hole && !file_.may_jump() && ends_in_filler(*packet);
  is_incomplete |=
      decoder_->codec_id == AV_CODEC_ID_HEVC && has_zeroed_sector(*packet, now.upcoming.get());
  if (loss != Loss::kNone) now.possible_losses.push_back(serial);
  if (loss == Loss::kCertain) now.damage_ahead.push_back({serial, serial});
  if (!is_incomplete) {
    set_serial(*decoder_, *packet, serial);
    note_error(avcodec_send_packet(decoder_.get(), packet.get()));
  } else if (!excuses_last_frame(serial, serial)) {
    now.damage_ahead.push_back({serial, serial + 1});
  }
}

/// Whether damage to one of these packets is no more than a recording that stopped.
bool VideoDecoder::excuses_last_frame(Serial first, Serial last) {
  const bool may_stop = progress_.ending && progress_.ending != Ending::kWhole &&
                        progress_.ending != Ending::kCutShort;
  const bool is_excused = may_stop && first <= progress_.sent && progress_.sent <= last;
  stops_in_last_frame_ |= is_excused;
  return is_excused;
}

void VideoDecoder::note_error(int status) {
  if (status >= 0) return;
  const bool is_unsupported = status == AVERROR_PATCHWELCOME || status == AVERROR(ENOSYS);
  if (is_out_of_memory(status) || (is_unsupported && !has_decoded_)) {
    check(status, file_.failure() + ": cannot decode its " + avcodec_get_name(decoder_->codec_id) +
                      " video");
  }
  require_room_to_decode(*stream_.codecpar);
  // Threads report an error late, but in order. It is of the packet after those whose frames have
  // come, or wait to be reordered.
  const Serial first = progress_.newest_decoded + 1;
  const Serial last = first + decoder_->has_b_frames;
  if (!excuses_last_frame(first, last)) begin_damage(last + 1);
}

void VideoDecoder::begin_damage(Serial resume) {
  progress_.resume = std::max(progress_.resume.value_or(0), resume);
  progress_.has_unreported_damage = true;
  progress_.held.clear();
}

void VideoDecoder::check_for_loss(const AVFrame& frame, Serial serial) {
  Progress& now = progress_;
  for (; !now.damage_ahead.empty() && now.damage_ahead.front().first <= serial;
       now.damage_ahead.pop_front()) {
    begin_damage(now.damage_ahead.front().resume);
  }
  std::erase_if(now.possible_losses, [&](Serial at) { return at + kLongestReordering < serial; });
  if (frame.pts == AV_NOPTS_VALUE) return;

  const double tick = av_q2d(stream_.time_base);
  const double time = static_cast<double>(frame.pts) * tick;
  const bool follows_gap = now.next_frame_by && time > *now.next_frame_by;
  if (follows_gap && !now.possible_losses.empty() &&
      now.possible_losses.front() - kLongestReordering <= serial) {
    begin_damage(now.possible_losses.front());
    now.possible_losses.pop_front();
  }
  // Pulldown shows a frame for 1.5 times the usual, and a lost frame leaves 2.
  now.next_frame_by = time + 1.75 * usual_frame_seconds(stream_);
}

void VideoDecoder::judge(Frame frame) {
  Progress& now = progress_;
  const Serial serial = serial_of(*frame);
  now.newest_decoded = std::max(now.newest_decoded, serial);
  frame->pts = frame->best_effort_timestamp;
  check_for_loss(*frame, serial);
  if (is_flawed(*decoder_, *frame)) {
    require_room_to_decode(*stream_.codecpar);
    if (!excuses_last_frame(serial, serial)) begin_damage(serial + 1);
    return;
  }
  if (now.resume && (serial < *now.resume || !is_keyframe(*frame))) return;
  now.resume.reset();
  check_picture_size({frame->width, frame->height}, file_.failure());
  has_decoded_ = true;
  const bool is_held =
      frame->pict_type == AV_PICTURE_TYPE_B &&
      std::cmp_less(now.held.size(), decoder_->has_b_frames > 0 ? kLongestReordering : 0);
  if (is_held) return now.held.push_back(std::move(frame));
  release(std::move(frame));
}

void VideoDecoder::release(Frame frame) {
  Progress& now = progress_;
  now.held.push_back(std::move(frame));
  for (Frame& held : now.held) {
    now.ready.push_back({std::move(held), std::exchange(now.has_unreported_damage, false)});
  }
  now.held.clear();
}

void VideoDecoder::step() {
  constexpr int kMostErrorsInARow = 100;  // More than any decoder has frames in flight.
  Progress& now = progress_;
  if (stop_.stop_requested()) throw Cancelled();
  Frame frame = make_frame();
  errno = 0;
  const int status = avcodec_receive_frame(decoder_.get(), frame.get());
  const bool needs_packet = status == AVERROR(EAGAIN);
  const bool is_error = status < 0 && !needs_packet && status != AVERROR_EOF;
  now.errors_in_a_row = is_error ? now.errors_in_a_row + 1 : 0;
  if (status >= 0) return judge(std::move(frame));
  if (needs_packet && !now.is_draining) return send_packet();
  if (is_error) note_error(status);
  if (is_error && now.errors_in_a_row < kMostErrorsInARow) return;

  now.is_drained = true;
  if (!has_decoded_) require_room_to_decode(*stream_.codecpar);
  if (is_error || now.ending == Ending::kCutShort || !now.damage_ahead.empty()) begin_damage(0);
  release(nullptr);
}

Decoded VideoDecoder::next() {
  while (progress_.ready.empty() && !progress_.is_drained) step();
  if (progress_.ready.empty()) return {};
  Decoded decoded = std::move(progress_.ready.front());
  progress_.ready.pop_front();
  return decoded;
}

bool VideoDecoder::seek(double seconds) {
  if (!file_.seek(stream_, seconds)) return false;
  avcodec_flush_buffers(decoder_.get());
  progress_ = {};
  awaits_keyframe_ = true;  // The one that the index names may be in a hole.
  return true;
}

}  // namespace hazegen::av
