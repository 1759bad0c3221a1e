#include "media/write/sound.h"

#include <algorithm>
#include <limits>

#include "hazegen/text.h"

namespace hazegen::av {
namespace {

/// How far apart in time two tracks' packets may lie in a file.
constexpr double kInterleavingSeconds = 2;
constexpr double kNoEnd = std::numeric_limits<double>::infinity();

}  // namespace

Sound::Sound(const SoundSource& source, Muxer& muxer, const Notify& notify,
             const std::stop_token& stop)
    : source_(source), demuxer_(source.path, stop) {
  for (AVStream* stream : demuxer_.streams()) {
    if (stream->codecpar->codec_type != AVMEDIA_TYPE_AUDIO) {
      // Other formats need every packet in order to seek, or to tell that they are whole.
      if (demuxer_.is("mov")) stream->discard = AVDISCARD_ALL;
      continue;
    }
    if (auto track = add_sound_track(*stream, source.start, muxer, demuxer_.failure())) {
      tracks_[stream->index].output = std::move(track);
    } else {
      notify("stream " + std::to_string(stream->index) + " of " + quote(source.path) +
             " is left out: FFmpeg cannot read its sound");
    }
  }
  ended_ = tracks_.empty();
  if (source.start > kInterleavingSeconds) {
    const int stream = av_find_default_stream_index(&demuxer_.format());
    demuxer_.seek(*demuxer_.streams()[stream], source.start - kInterleavingSeconds);
  }
}

double Sound::time_of(const AVPacket& packet, std::int64_t ticks) const {
  const AVRational time_base = demuxer_.streams()[packet.stream_index]->time_base;
  return static_cast<double>(ticks) * av_q2d(time_base) - source_.start;
}

void Sound::read_until(double time) {
  while (!ended_ && read_time_ < time) {
    Packet packet = demuxer_.read();
    ended_ = !packet;
    const auto found = packet ? tracks_.find(packet->stream_index) : tracks_.end();
    if (found == tracks_.end()) continue;
    Track& track = found->second;
    if (packet->pts == AV_NOPTS_VALUE) packet->pts = track.next_pts;
    if (packet->pts == AV_NOPTS_VALUE) continue;
    track.next_pts = packet->pts + packet->duration;
    read_time_ = std::max(read_time_, time_of(*packet, packet->pts));
    if (time_of(*packet, track.next_pts) > -kInterleavingSeconds)
      track.waiting.push_back(std::move(packet));
  }
}

void Sound::copy_until(double time) {
  read_until(time);
  for (auto& [stream, track] : tracks_) {
    for (; !track.waiting.empty(); track.waiting.pop_front()) {
      AVPacket& packet = *track.waiting.front();
      if (time_of(packet, packet.pts + packet.duration) > time) break;
      track.output->write(packet, kNoEnd);
    }
  }
}

void Sound::finish(double end) {
  if (source_.to_its_end) {
    while (!ended_) copy_until(read_time_ + 1);
    end = kNoEnd;
  }
  read_until(end + kInterleavingSeconds);
  for (auto& [stream, track] : tracks_) {
    for (const Packet& packet : track.waiting) {
      if (time_of(*packet, packet->pts) < end) track.output->write(*packet, end);
    }
    track.output->finish(end);
  }
}

}  // namespace hazegen::av
