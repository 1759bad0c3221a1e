#include "media/read/integrity.h"

#include <algorithm>
#include <functional>

namespace hazegen::av {
namespace {

ElementReader element_reader_for(const AVFormatContext& format) {
  const std::string_view name = format.iformat->name;
  if (name == "avi") return read_avi_chunk;
  if (name == "ogg") return read_ogg_page;
  if (name == "asf") return asf_reader(format.packet_size);
  if (name.ends_with("flv")) return read_flv_tag;
  if (name.starts_with("matroska")) return read_matroska_element;
  return {};
}

/// Without timestamps, or with padded packets, only the elements tell a hole from a pause.
bool needs_its_elements(std::string_view format) { return format == "avi" || format == "asf"; }

std::int64_t transport_packet_size(const AVFormatContext& format) {
  std::int64_t size = 0;
  av_opt_get_int(format.priv_data, "ts_packetsize", 0, &size);
  return size;
}

std::string bytes_before(const FileBytes& file, std::int64_t end, std::int64_t count) {
  return file.read(std::max<std::int64_t>(end - count, 0), std::min(end, count));
}

/// A GIF's last block ends in a zero, and its trailer follows. Some files go on after that.
bool has_gif_trailer(const FileBytes& file, std::int64_t packets_end) {
  constexpr std::string_view kTrailer("\0;", 2);
  return bytes_before(file, file.size, 2) == kTrailer ||
         bytes_before(file, packets_end + 1, 3).find(kTrailer) != std::string::npos;
}

/// The last chunk follows the last frame, with at most a few small ones between.
bool has_png_trailer(const FileBytes& file) {
  return bytes_before(file, file.size, 4096).find("IEND") != std::string::npos;
}

/// As a download that was given its full length beforehand, and never finished.
bool ends_in_zeros(const FileBytes& file) {
  return bytes_before(file, file.size, 4096).find_first_not_of('\0') == std::string::npos;
}

Ending whole_if(bool is_whole) { return is_whole ? Ending::kWhole : Ending::kCutShort; }

}  // namespace

FileBytes bytes_of(const FileIo& io) { return {io.size(), std::bind_front(&FileIo::read_at, &io)}; }

void prepare_to_follow(FileIo& io, const AVInputFormat& format) {
  if (!io.file().seekable() && needs_its_elements(format.name)) io.keep_from(0);
}

int index_entry_from(AVStream& stream, std::int64_t position) {
  int low = 0;
  for (int high = avformat_index_get_entries_count(&stream); low < high;) {
    const int middle = low + (high - low) / 2;
    if (avformat_index_get_entry(&stream, middle)->pos < position) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

Integrity::Integrity(const AVFormatContext& format, AVStream& video, FileIo& io,
                     std::vector<ByteRange> hidden, bool has_index)
    : format_(format),
      video_(video),
      io_(io),
      file_(bytes_of(io)),
      read_element_(io.file().seekable() || needs_its_elements(format.iformat->name)
                        ? element_reader_for(format)
                        : nullptr),
      hidden_(std::move(hidden)),
      has_index_(has_index),
      frame_seconds_(usual_frame_seconds(video)) {}

bool Integrity::is(std::string_view name) const {
  return std::string_view(format_.iformat->name).starts_with(name);
}

void Integrity::restart() {
  element_ = avio_tell(format_.pb);
  last_frame_at_.reset();
}

Loss Integrity::follow(const AVPacket& packet) {
  const AVStream& stream = *format_.streams[packet.stream_index];
  const double tick = av_q2d(stream.time_base);
  const double time = static_cast<double>(std::max(packet.pts, packet.dts)) * tick;
  const double duration = static_cast<double>(packet.duration) * tick;
  if (packet.size > 0) streams_end_ = std::max(streams_end_, time + duration);
  if (packet.pos >= 0) packets_end_ = packet.pos + packet.size;

  // A stated duration may be that of the audio, except in AVI.
  const bool is_audio = has_type(stream, AVMEDIA_TYPE_AUDIO);
  if (is_audio && packet.size > 0 && !is("avi"))
    frames_end_ = std::max(frames_end_, time + duration);

  Loss loss = Loss::kNone;
  if (packet.stream_index == video_.index) {
    const bool follows_gap =
        static_cast<double>(packet.dts) * tick > last_decoding_time_ + 1.5 * frame_seconds_;
    if (packet.dts != AV_NOPTS_VALUE) last_decoding_time_ = static_cast<double>(packet.dts) * tick;
    frames_end_ = std::max(frames_end_, time + std::max(duration, frame_seconds_));
    if (packet.pos >= 0) {
      if (read_element_) {
        loss = follow_elements(packet);
        if (!io_.file().seekable()) io_.keep_from(element_.value_or(packet.pos));
      } else if (is("mpegts") && io_.file().seekable()) {
        // Transport packets are too many to walk, except where the times show a gap.
        if (follows_gap && skipped_transport_packets(packet)) loss = Loss::kPossible;
      } else {
        loss = count_bytes(packet);
      }
      last_frame_at_ = packet.pos;
      packets_since_frame_ = bytes_since_frame_ = 0;
    }
  }
  ++packets_since_frame_;
  bytes_since_frame_ += packet.size;
  return loss;
}

std::optional<std::int64_t> Integrity::element_of(const AVPacket& packet) const {
  if (is("avi")) return std::max<std::int64_t>(packet.pos - kAviChunkHeader, 0);
  if (!is("matroska")) return packet.pos;
  // The demuxer enters each keyframe in the index, at the start of its cluster.
  const AVIndexEntry* const entry =
      avformat_index_get_entry(&video_, index_entry_from(video_, packet.pos) - 1);
  if (!entry || (packet.flags & AV_PKT_FLAG_KEY) == 0) return {};
  return entry->pos;
}

Loss Integrity::follow_elements(const AVPacket& packet) {
  if (!io_.file().seekable()) file_.size = io_.size();
  const std::optional<std::int64_t> own_element = element_of(packet);
  const auto walk_from = [&](std::int64_t from) {
    const Walk walk = walk_to(file_, read_element_, from, packet.pos);
    // Where bytes were taken out, the demuxer may find a tag inside what seems another.
    const bool has_arrived =
        walk.result == Walk::Result::kWhole && (!is("flv") || walk.at == own_element);
    element_ = has_arrived ? std::optional(walk.at) : std::nullopt;
    return walk.at;
  };
  const std::optional<std::int64_t> reached =
      element_ ? std::optional(walk_from(*element_)) : std::nullopt;
  if (element_) return Loss::kNone;
  if (own_element) walk_from(*own_element);
  if (!reached) return Loss::kNone;
  if (!is("avi")) return Loss::kPossible;

  // AVI has no timestamps to show a gap, but its index lists the chunks that should have come.
  const bool skipped_entries = std::ranges::any_of(streams_of(format_), [&](AVStream* stream) {
    return index_entry_from(*stream, *reached) <
           index_entry_from(*stream, packet.pos - kAviChunkHeader);
  });
  return skipped_entries || !has_index_ ? Loss::kCertain : Loss::kNone;
}

bool Integrity::skipped_transport_packets(const AVPacket& packet) const {
  const Walk walk = walk_to(file_, mpeg_ts_reader(transport_packet_size(format_)),
                            last_frame_at_.value_or(packet.pos), packet.pos);
  return walk.result != Walk::Result::kWhole;
}

Loss Integrity::count_bytes(const AVPacket& packet) const {
  if (!last_frame_at_) return Loss::kNone;
  const auto was_crossed = [&](const ByteRange& range) {
    return *last_frame_at_ < range.begin && range.end <= packet.pos;
  };
  if (std::ranges::any_of(hidden_, was_crossed)) return Loss::kCertain;
  // MP4 may hold tables of any size between its frames.
  if (is("mov")) return Loss::kNone;
  constexpr std::int64_t kHeadersAndTags = 4096;
  const std::int64_t overhead = kHeadersAndTags + bytes_since_frame_ / 8 +
                                (packets_since_frame_ + 1) * (format_.packet_size + 32);
  return packet.pos - *last_frame_at_ > bytes_since_frame_ + overhead ? Loss::kPossible
                                                                      : Loss::kNone;
}

bool Integrity::ends_without_padding() const {
  return is("mpegts") && io_.file().seekable() && last_frame_at_ &&
         ends_in_full_packet(file_, transport_packet_size(format_), *last_frame_at_);
}

bool Integrity::ends_before_stated_duration() const {
  if (format_.duration_estimation_method != AVFMT_DURATION_FROM_STREAM) return false;
  // Headers often count a frame or two that were never written.
  return streams_end_ < 0.98 * static_cast<double>(format_.duration) / AV_TIME_BASE - 0.5;
}

Ending Integrity::ending_by_elements() const {
  const FileBytes file = bytes_of(io_);
  const auto [tail, stop] =
      element_ ? walk_to_end(file, read_element_, *element_) : Walk{Walk::Result::kBroken};
  const bool lost_bytes = io_.file().seekable() && states_more_bytes(file, read_element_);
  if (tail == Walk::Result::kWhole && !lost_bytes) {
    // A duration may be a guess that was never mended, so it counts only with no length in bytes.
    return whole_if((!is("flv") && io_.file().seekable()) || !ends_before_stated_duration());
  }

  // FFmpeg fits the duration of a cut AVI to its size, and gives none for a cut WMV.
  constexpr std::int64_t kUnfinishedAviLength = 1 << 30;
  double stated_end = 0;
  if (is("avi") && video_.nb_frames < kUnfinishedAviLength) {
    stated_end = static_cast<double>(video_.nb_frames) * av_q2d(video_.time_base);
  } else if (!is("avi") && format_.duration_estimation_method == AVFMT_DURATION_FROM_STREAM) {
    stated_end = static_cast<double>(format_.duration) / AV_TIME_BASE;
  }
  if (is("ogg") && ends_in_zeros(file)) return Ending::kCutShort;
  if (stated_end <= 0) return lost_bytes ? Ending::kCutShort : Ending::kInLastFrame;
  constexpr double kAudioOverhang = 0.03;
  const double unfinished_frames = tail == Walk::Result::kWhole ? 0.5 : 1.5;
  if (frames_end_ + unfinished_frames * frame_seconds_ + kAudioOverhang < stated_end) {
    return Ending::kCutShort;
  }
  // A file that was cut in its index has all its frames.
  return tail == Walk::Result::kWhole ? whole_if(stop < file.size) : Ending::kInLastFrame;
}

Ending Integrity::ending_by_index() const {
  if (!hidden_.empty() && hidden_.back().end == file_.size) return Ending::kCutShort;
  constexpr double kAudioOverhang = 0.1;
  Ending ending = Ending::kWhole;
  for (AVStream* stream : streams_of(format_)) {
    const int count = avformat_index_get_entries_count(stream);
    if (count == 0) continue;
    const AVIndexEntry last = *avformat_index_get_entry(stream, count - 1);
    if (last.pos + last.size <= file_.size) continue;
    ending = Ending::kInLastFrame;
    const AVIndexEntry* const lost =
        avformat_index_get_entry(stream, index_entry_from(*stream, file_.size));
    if (!lost) continue;
    const double lost_seconds =
        static_cast<double>(last.timestamp - lost->timestamp) * av_q2d(stream->time_base);
    if (stream == &video_ || lost_seconds > kAudioOverhang) return Ending::kCutShort;
  }
  return ending;
}

Ending Integrity::ending() const {
  if (is("yuv4mpegpipe"))
    return whole_if(packets_end_ == 0 || avio_tell(format_.pb) == packets_end_);
  if (read_element_) return ending_by_elements();
  if (io_.file().seekable()) {
    if (is("mov")) return ending_by_index();
    if (is("gif")) return whole_if(has_gif_trailer(file_, packets_end_));
    if (is("apng")) return whole_if(has_png_trailer(file_));
    if (ends_in_zeros(file_)) {
      if (is("mpegts") || is("h264") || is("hevc")) return Ending::kCutShort;
      // A Video CD ends so too. But a frame that breaks off here is not the last that was recorded.
      return whole_if(!ends_before_stated_duration());
    }
  }
  if (ends_without_padding()) return Ending::kMaybeInLastPacket;
  return ends_before_stated_duration() ? Ending::kCutShort : Ending::kUnknown;
}

}  // namespace hazegen::av
