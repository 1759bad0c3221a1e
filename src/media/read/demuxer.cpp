#include "media/read/demuxer.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <tuple>
#include <vector>

#include "files/file_pattern.h"
#include "hazegen/error.h"
#include "media/still/picture_kind.h"
#include "picture/picture_spec.h"

namespace hazegen::av {
namespace {

int refuse_to_open(AVFormatContext* /*format*/, AVIOContext** /*io*/, const char* /*url*/,
                   int /*flags*/, AVDictionary** /*options*/) {
  return AVERROR(EPERM);
}

/// The extension helps FFmpeg to tell formats apart. The rest of a name would only mislead it.
std::string name_for_probing(const std::string& path) {
  std::string extension = extension_of(path);
  std::erase_if(extension, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return "input." + extension;
}

/// Phones and cameras store thumbnails, or a few large stills, as tracks beside the video.
bool is_moving(const AVStream& stream) {
  constexpr double kSlowestMotion = 5;  // Frames a second.
  const AVRational rate =
      stream.avg_frame_rate.num > 0 ? stream.avg_frame_rate : stream.r_frame_rate;
  return stream.nb_frames != 1 && (rate.num <= 0 || av_q2d(rate) >= kSlowestMotion);
}

/// Among equals, the first.
AVStream* find_main_video(std::span<AVStream*> streams) {
  const auto rank = [](const AVStream* stream) {
    return std::tuple(stream->codecpar->width > 0, is_moving(*stream), stream->nb_frames != 1,
                      (stream->disposition & AV_DISPOSITION_DEFAULT) != 0);
  };
  AVStream* best = nullptr;
  for (AVStream* stream : streams) {
    const bool is_cover_art = (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0;
    if (!has_type(*stream, AVMEDIA_TYPE_VIDEO) || is_cover_art) continue;
    if (best == nullptr || rank(stream) > rank(best)) best = stream;
  }
  return best;
}

}  // namespace

Demuxer::Demuxer(const std::string& path, const std::stop_token& stop)
    : io_(File::open_to_read(path, stop), FileIo::Mode::kRead) {
  std::vector<ByteRange> hidden = hide_lost_fragments();
  open();
  if (is_picture_) return;
  const bool has_index = std::ranges::any_of(streams(), avformat_index_get_entries_count);
  if (is("mov")) correct_unknown_durations();
  find_streams();
  if (main_video_) integrity_.emplace(*format_, *main_video_, io_, std::move(hidden), has_index);
}

// FFmpeg stops at the first broken box, so each lost stretch is shown to it as one box of free
// space.
std::vector<ByteRange> Demuxer::hide_lost_fragments() {
  if (!io_.file().seekable()) return {};
  std::vector<ByteRange> lost = lost_fragments(bytes_of(io_));
  for (const ByteRange& range : lost) {
    std::string header("\0\0\0\1free", 8);  // A length of 1 says that one of 64 bits follows.
    for (int shift = 56; shift >= 0; shift -= 8) {
      header += static_cast<char>((range.end - range.begin) >> shift);
    }
    if (range.end - range.begin >= std::ssize(header)) io_.overlay(range.begin, header);
  }
  return lost;
}

AVFieldOrder Demuxer::field_order(const AVStream& stream) const {
  return stream.index < std::ssize(field_orders_) ? field_orders_[stream.index] : AV_FIELD_UNKNOWN;
}

bool Demuxer::is(std::string_view name) const {
  return std::string_view(format_->iformat->name).starts_with(name);
}

void Demuxer::open() {
  const std::string name = name_for_probing(io_.file().path());
  const AVInputFormat* kind = nullptr;
  av_probe_input_buffer2(io_.context(), &kind, name.c_str(), nullptr, 0, 0);
  io_.rethrow();
  if (io_.head().empty()) throw Error(failure() + ": it is empty");
  is_picture_ = picture_kind(io_.head()) == PictureKind::kHeif;
  if (is_picture_) return;
  if (kind && av_match_name(kind->name, "concat,dash,hls,imf,sdp,avisynth,vapoursynth") != 0) {
    throw Error(failure() + ": it is a playlist, which names other files; give one of those");
  }
  // FFmpeg would show text files as terminal art.
  if (!kind || av_match_name(kind->name, "tty,bin,xbin,adf,idf") != 0) {
    throw Error(failure() + ": it is not a picture or a video");
  }

  prepare_to_follow(io_, *kind);
  AVFormatContext* format = allocated(avformat_alloc_context());
  format->pb = io_.context();
  format->io_open = refuse_to_open;
  format->protocol_whitelist = av_strdup("none");
  const int status = avformat_open_input(&format, name.c_str(), kind, nullptr);
  format_.reset(format);
  io_.rethrow();
  if (status < 0) refuse(kind->name, status);
  const bool is_jpeg_stream = extension_of(name).starts_with("mjp");
  is_picture_ =
      !is_jpeg_stream && (is("image2") || std::string_view(kind->name).ends_with("_pipe"));
}

void Demuxer::refuse(std::string_view format, int status) const {
  const bool is_bad_data = status == AVERROR_INVALIDDATA || status == AVERROR_EOF ||
                           status == AVERROR(EIO) || status == AVERROR(EINVAL) || status == -1;
  if (!is_bad_data) check(status, failure());
  const FileBytes file = bytes_of(io_);
  if (format.starts_with("mov") && !find_path(file, read_mp4_box, {big_endian("moov")})) {
    throw Error(failure() +
                ": it has no index (moov box), so it is truncated or damaged, or its recording was "
                "never finished");
  }
  throw Error(failure() + ": its header is damaged or truncated");
}

// In MP4, a duration of all ones is unknown. FFmpeg may take it as a length.
void Demuxer::correct_unknown_durations() {
  for (AVStream* stream : streams()) {
    if (stream->duration != UINT32_MAX) continue;
    format_->duration = stream->duration = AV_NOPTS_VALUE;
    const int count = avformat_index_get_entries_count(stream);
    if (count < 2 || !io_.file().seekable()) continue;
    const auto time = [&](int entry) { return avformat_index_get_entry(stream, entry)->timestamp; };
    stream->duration = time(count - 1) - time(0) + (time(count - 1) - time(count - 2));
  }
}

void Demuxer::find_streams() {
  std::vector<AVDictionary*> options(format_->nb_streams);
  const auto check_sizes = [&] {
    for (const AVStream* stream : streams()) {
      const Size size{stream->codecpar->width, stream->codecpar->height};
      if (size.area() > 0) check_picture_size(size, failure());
    }
  };
  check_sizes();
  for (const AVStream* stream : streams()) field_orders_.push_back(stream->codecpar->field_order);
  for (AVDictionary*& of_stream : options) {
    av_dict_set_int(&of_stream, "max_pixels", kMaxPaddedPixels, 0);
  }
  const int status = avformat_find_stream_info(format_.get(), options.data());
  for (AVDictionary*& of_stream : options) av_dict_free(&of_stream);
  io_.rethrow();
  check_sizes();
  if (status < 0) refuse(format_->iformat->name, status);
  main_video_ = find_main_video(streams());
}

Packet Demuxer::read_past_errors() {
  constexpr int kMostErrorsInPlace = 100;
  Packet packet = make_packet();
  for (int errors = 0; !gave_up_;) {
    const std::int64_t position = avio_tell(io_.context());
    const int status = av_read_frame(format_.get(), packet.get());
    io_.rethrow();
    if (status >= 0) return packet;
    if (status == AVERROR(ENOMEM)) check(status, failure());
    if (status == AVERROR_EOF || avio_feof(io_.context()) != 0) break;
    if (status != AVERROR(EAGAIN)) loss_ = std::max(loss_, Loss::kPossible);
    if (avio_tell(io_.context()) <= position) gave_up_ = ++errors > kMostErrorsInPlace;
  }
  return nullptr;
}

// AVI tells time by counting chunks. After a hole, only a seek by its index sets the counts right.
bool Demuxer::resume_at_keyframe_after(std::int64_t position) {
  for (int i = index_entry_from(*main_video_, position);; ++i) {
    const AVIndexEntry* const entry = avformat_index_get_entry(main_video_, i);
    if (!entry) return false;
    if ((entry->flags & AVINDEX_KEYFRAME) == 0) continue;
    const int status = av_seek_frame(format_.get(), main_video_->index, entry->timestamp, 0);
    io_.rethrow();
    // It goes back to the audio of that time, which may be in the hole.
    if (status >= 0 && avio_tell(io_.context()) >= position) return true;
  }
}

Packet Demuxer::read() {
  loss_ = Loss::kNone;
  while (Packet packet = read_past_errors()) {
    if (may_jump() && !continuity_.close_jumps(*packet, *format_)) {
      loss_ = std::max(loss_, Loss::kPossible);
    }
    const Loss loss = integrity_ ? integrity_->follow(*packet) : Loss::kNone;
    loss_ = std::max(loss_, loss);
    if (loss != Loss::kCertain || !is("avi") || !integrity_ || !integrity_->has_index())
      return packet;
    gave_up_ = !resume_at_keyframe_after(packet->pos - kAviChunkHeader);
    integrity_->restart();
  }
  return nullptr;
}

Ending Demuxer::ending() const {
  if (gave_up_) return Ending::kCutShort;
  return integrity_ ? integrity_->ending() : Ending::kUnknown;
}

bool Demuxer::seek(const AVStream& stream, double seconds) {
  const bool is_indexed = is("mov") || is("matroska") || is("avi") || is("yuv4mpegpipe");
  if (!is_indexed || !io_.file().seekable()) return false;
  const std::int64_t target = std::llround(seconds / av_q2d(stream.time_base));
  const int status = av_seek_frame(format_.get(), stream.index, target, AVSEEK_FLAG_BACKWARD);
  io_.rethrow();
  if (status < 0) return false;
  gave_up_ = false;
  if (integrity_) integrity_->restart();
  return true;
}

}  // namespace hazegen::av
