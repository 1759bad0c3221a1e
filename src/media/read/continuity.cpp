#include "media/read/continuity.h"

#include <algorithm>
#include <cmath>

namespace hazegen::av {

void Continuity::advance(Clock& clock, double time, double duration) {
  constexpr double kLongestOverlap = 0.1;
  constexpr double kLongestGap = 10;
  const double due = clock.due.value_or(time);
  // A stream that was only silent comes back where the others have got to.
  const bool leaps = time > std::max(due, latest_ - clock.offset) + kLongestGap;
  if (leaps || time < due - kLongestOverlap) {
    clock.offset += due - time;
    clock.is_adrift = true;
    ++clock.jumps;
  } else {
    clock.had_gap |= 2 * (time - due) > duration + 1e-6;
  }
  clock.due = time + duration;
  latest_ = std::max(latest_, time + duration + clock.offset);
}

void Continuity::close_jumps(AVPacket& packet, AVFormatContext& format) {
  const double tick = av_q2d(format.streams[packet.stream_index]->time_base);
  Clock& clock = clocks_[packet.stream_index];
  clock.had_corrupt_packet |= (packet.flags & AV_PKT_FLAG_CORRUPT) != 0;
  if (packet.dts != AV_NOPTS_VALUE) {
    advance(clock, static_cast<double>(packet.dts) * tick,
            static_cast<double>(packet.duration) * tick);
  }
  // Sound is seldom exactly as long as its video, so on its own it would slip at every join.
  const Clock& leader = clocks_[av_find_default_stream_index(&format)];
  if (clock.is_adrift && clock.leader_jumps < leader.jumps) {
    clock.offset = leader.offset;
    clock.leader_jumps = leader.jumps;
    clock.is_adrift = false;
  }
  for (std::int64_t* stamp : {&packet.dts, &packet.pts}) {
    if (*stamp != AV_NOPTS_VALUE) *stamp += std::llround(clock.offset / tick);
  }
}

bool Continuity::lost_data(int stream) const {
  const Clock& clock = clocks_.at(stream);
  return clock.had_corrupt_packet && clock.had_gap;
}

}  // namespace hazegen::av
