#include "media/read/demuxer.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <tuple>
#include <vector>

#include "files/file_pattern.h"
#include "hazegen/error.h"
#include "media/av/ffmpeg_versions.h"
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
    if (stream->codecpar->codec_type != AVMEDIA_TYPE_VIDEO || is_cover_art) continue;
    if (best == nullptr || rank(stream) > rank(best)) best = stream;
  }
  return best;
}

}  // namespace

void check_size(Size size, const std::string& failure) {
  if (!within_limits(size))
    throw Error(failure + ": its size, " + format_size(size) + ", is " + past_size_limit());
}

Demuxer::Demuxer(const std::string& path, const std::stop_token& stop)
    : io_(File::open_to_read(path, stop), FileIo::Mode::kRead) {
  open();
  const bool is_jpeg_stream = extension_of(path).starts_with("mjp");
  is_picture_ = !is_jpeg_stream &&
                (is("image2") || std::string_view(format_->iformat->name).ends_with("_pipe"));
  if (!is_picture_) find_streams();
}

bool Demuxer::is(std::string_view name) const {
  return std::string_view(format_->iformat->name).starts_with(name);
}

bool Demuxer::is_heif() const {
  return std::ranges::any_of(std::array{"ftypavif", "ftypheic", "ftypheix", "ftypmif1"},
                             [&](const char* brand) { return io_.head().find(brand) == 4; });
}

void Demuxer::open() {
  const std::string name = name_for_probing(io_.file().path());
  const AVInputFormat* kind = nullptr;
  av_probe_input_buffer2(io_.context(), &kind, name.c_str(), nullptr, 0, 0);
  io_.rethrow();
  if (io_.head().empty()) throw Error(failure() + ": it is empty");
  if (kind && av_match_name(kind->name, "concat,dash,hls,imf,sdp,avisynth,vapoursynth") != 0) {
    throw Error(failure() + ": it is a playlist, which names other files; give one of those");
  }
  // FFmpeg would show text files as terminal art.
  if (!kind || av_match_name(kind->name, "tty,bin,xbin,adf,idf") != 0) {
    throw Error(failure() + ": it is not a picture or a video");
  }

  AVFormatContext* format = allocated(avformat_alloc_context());
  format->pb = io_.context();
  format->io_open = refuse_to_open;
  format->protocol_whitelist = av_strdup("none");
  complaints() = {};
  const int status = avformat_open_input(&format, name.c_str(), kind, nullptr);
  format_.reset(format);
  io_.rethrow();
  if (is_heif() && (status < 0 || has_tile_grid(*format_))) {
    throw Error(failure() +
                ": it is a kind of HEIC or AVIF that cannot be read, or is damaged; "
                "save it as a JPEG or a PNG");
  }
  check(status, failure());
}

void Demuxer::find_streams() {
  std::vector<AVDictionary*> options(format_->nb_streams);
  for (const AVStream* stream : streams()) {
    const Size size{stream->codecpar->width, stream->codecpar->height};
    if (size.area() > 0) check_size(size, failure());
  }
  for (AVDictionary*& of_stream : options) {
    av_dict_set_int(&of_stream, "max_pixels", kMaxPaddedPixels, 0);
  }
  const int status = avformat_find_stream_info(format_.get(), options.data());
  for (AVDictionary*& of_stream : options) av_dict_free(&of_stream);
  io_.rethrow();
  damage_ahead_ = logged_damage();
  check(status, failure());
  main_video_ = find_main_video(streams());
}

// Matroska's demuxer skips what is damaged, and only the log tells.
std::string Demuxer::logged_damage() const { return is("matroska") ? complaints().of_demuxer : ""; }

Packet Demuxer::read() {
  Packet packet = make_packet();
  complaints() = {};
  const int status = av_read_frame(format_.get(), packet.get());
  io_.rethrow();
  std::string damage = logged_damage();
  if (status < 0 && damage.empty()) damage = damage_ahead_;
  if (!damage.empty()) throw Error(failure() + ": the file is damaged or truncated: " + damage);
  if (status < 0 && is_cut_short(*format_, io_, extent_)) throw_cut_short(failure());
  if (status == AVERROR_EOF) return nullptr;
  check(status, failure());

  const AVRational time_base = streams()[packet->stream_index]->time_base;
  if (may_jump()) continuity_.close_jumps(*packet, *format_);
  if (packet->pos >= 0) extent_.bytes = packet->pos + packet->size;
  const double end = static_cast<double>(std::max(packet->pts, packet->dts)) +
                     static_cast<double>(packet->duration);
  extent_.seconds = std::max(extent_.seconds, end * av_q2d(time_base));
  return packet;
}

bool Demuxer::lost_data(const AVPacket& packet) const {
  return may_jump() ? continuity_.lost_data(packet.stream_index)
                    : (packet.flags & AV_PKT_FLAG_CORRUPT) != 0;
}

bool Demuxer::seek(const AVStream& stream, double seconds) {
  const bool is_indexed = is("mov") || is("matroska") || is("avi") || is("yuv4mpegpipe");
  if (!is_indexed || !io_.file().seekable()) return false;
  const std::int64_t target = std::llround(seconds / av_q2d(stream.time_base));
  const int status = av_seek_frame(format_.get(), stream.index, target, AVSEEK_FLAG_BACKWARD);
  io_.rethrow();
  return status >= 0;
}

}  // namespace hazegen::av
