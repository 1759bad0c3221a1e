#include "media/write/source_tracks.h"

#include <algorithm>

#include "hazegen/text.h"
#include "media/write/audio_track.h"
#include "media/write/subtitle_track.h"

namespace hazegen::av {
namespace {

/// How far apart in time two tracks' packets may lie in a file.
constexpr double kInterleavingSeconds = 2;
/// How long before the range a subtitle that still shows in it is looked for.
constexpr double kLongestCueSeconds = 60;

/// Such as "audio stream 1 (aac)".
std::string stream_name(const AVStream& stream) {
  const AVCodecParameters& codec = *stream.codecpar;
  const char* kind = av_get_media_type_string(codec.codec_type);
  if ((stream.disposition & AV_DISPOSITION_ATTACHED_PIC) != 0) kind = "cover art";
  std::string name = std::string(kind ? kind : "data") + " stream " + std::to_string(stream.index);
  if (codec.codec_id == AV_CODEC_ID_NONE) return name;
  return name + " (" + avcodec_get_name(codec.codec_id) + ")";
}

/// MP4 and MOV store timecode and chapters as tracks, which are written anew from the metadata.
bool is_metadata_track(const AVStream& stream) {
  const std::uint32_t tag = stream.codecpar->codec_tag;
  return has_type(stream, AVMEDIA_TYPE_DATA) &&
         (tag == kTimecodeTag || tag == MKTAG('t', 'e', 'x', 't') || tag == kTimedTextTag);
}

/// DJI's drones record their GPS position as subtitles.
bool is_flight_log(const AVStream& stream) {
  return find_tag(stream.metadata, "handler_name").find("DJI.Subtitle") != std::string::npos;
}

/// Matroska alone has attachments, which are mostly the fonts of its subtitles.
bool copy_attachment(const AVStream& source, Muxer& muxer) {
  const bool is_whole = !find_tag(source.metadata, "filename").empty() &&
                        !find_tag(source.metadata, "mimetype").empty();
  if (muxer.container() != Container::kMatroska || !is_whole) return false;
  check(av_dict_copy(&muxer.add_copy_of(source).metadata, source.metadata, 0), muxer.failure());
  return true;
}

}  // namespace

SourceTracks::SourceTracks(Demuxer& input, const SourceRange& range, Muxer& muxer,
                           std::vector<std::string>& left_out)
    : input_(input), range_(range) {
  const AVStream* const video = input.main_video();
  double run_up = kInterleavingSeconds;
  for (AVStream* stream : input.streams()) {
    if (stream != video && !is_metadata_track(*stream)) add(*stream, muxer, left_out);
    if (!tracks_.contains(stream->index)) {
      // Other formats need every packet in order to seek, or to keep their clock.
      if (input.is("mov")) stream->discard = AVDISCARD_ALL;
    } else if (has_type(*stream, AVMEDIA_TYPE_SUBTITLE)) {
      run_up = kLongestCueSeconds;
    }
  }
  ended_ = tracks_.empty();
  if (!ended_ && range.start > run_up) {
    const int stream = av_find_default_stream_index(&input.format());
    input.seek(*input.streams()[stream], range.start - run_up);
  }
}

void SourceTracks::add(AVStream& stream, Muxer& muxer, std::vector<std::string>& left_out) {
  if (is_flight_log(stream)) {
    left_out.push_back("the location in " + stream_name(stream));
    return;
  }
  if (has_type(stream, AVMEDIA_TYPE_ATTACHMENT) && copy_attachment(stream, muxer)) return;
  Track track{{stream, range_.start, muxer, input_.failure()}};
  if (has_type(stream, AVMEDIA_TYPE_AUDIO)) {
    track.output = add_audio_track(track.route);
    if (input_.is("ogg")) track.ogg_clock.emplace(stream);
  }
  if (has_type(stream, AVMEDIA_TYPE_SUBTITLE))
    track.output = add_subtitle_track(track.route, range_.duration.value_or(kNoEnd));
  if (track.output) {
    tracks_.emplace(stream.index, std::move(track));
  } else {
    left_out.push_back(stream_name(stream));
  }
}

void SourceTracks::read_until(double time) {
  while (!ended_ && read_time_ <= time) {
    Packet packet = input_.read();
    ended_ = !packet;
    // An empty packet would tell a decoder that its stream has ended.
    if (ended_ || packet->size == 0) continue;
    const auto found = tracks_.find(packet->stream_index);
    if (found != tracks_.end()) enqueue(found->second, std::move(packet));
  }
}

void SourceTracks::enqueue(Track& track, Packet packet) {
  const TrackRoute& route = track.route;
  const bool is_audio = has_type(route.source, AVMEDIA_TYPE_AUDIO);
  if (track.ogg_clock) track.ogg_clock->stamp(*packet);
  const std::int64_t pts = packet->pts == AV_NOPTS_VALUE ? track.next_pts : packet->pts;
  if (pts == AV_NOPTS_VALUE) return;
  track.next_pts = pts + packet->duration;
  const double time = route.time_of(pts);
  const double end = route.time_of(track.next_pts);
  read_time_ = std::max(read_time_, time);
  // Audio waits until it is over, since only the last frame tells where it is cut.
  if (end > -kInterleavingSeconds)
    track.waiting.push_back({std::move(packet), time, is_audio ? end : time});
}

void SourceTracks::write_due(double time) {
  for (auto& [stream, track] : tracks_) {
    for (; !track.waiting.empty() && track.waiting.front().due <= time; track.waiting.pop_front()) {
      const WaitingPacket& next = track.waiting.front();
      track.output->reach(std::min(next.time, frames_end_));
      track.output->write(*next.packet, kNoEnd);
    }
  }
}

void SourceTracks::copy_until(double time) {
  frames_end_ = time;
  read_until(time);
  write_due(time);
  for (auto& [stream, track] : tracks_) track.output->reach(time);
}

void SourceTracks::finish(double end, const Notify& notify) {
  if (!range_.duration) {
    while (!ended_) {
      read_until(read_time_ + 1);
      write_due(read_time_);
    }
    end = kNoEnd;
  }
  read_until(end + kInterleavingSeconds);
  for (auto& [stream, track] : tracks_) {
    for (const WaitingPacket& waiting : track.waiting) {
      if (waiting.time < end) track.output->write(*waiting.packet, end);
    }
    track.output->finish(end);
    if (const std::string shortfall = track.output->shortfall(); !shortfall.empty()) {
      notify(stream_name(track.route.source) + " of " + quote(range_.path) + " " + shortfall);
    }
  }
}

}  // namespace hazegen::av
