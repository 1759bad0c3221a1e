#include "media/read/continuity.h"

#include <algorithm>
#include <cmath>

namespace hazegen::av {

bool Continuity::advance(Clock& clock, double time, double duration, std::int64_t position) {
  constexpr double kLongestOverlap = 0.1;
  constexpr double kLongestGap = 10;
  const double due = clock.due.value_or(time);
  earliest_ = earliest_.value_or(time);
  // A stream that was only silent comes back where the others have got to.
  const double leap = time - std::max(due, latest_ - clock.offset);
  const double bytes_per_second =
      static_cast<double>(clock.position) / std::max(latest_ - *earliest_, duration);
  const bool is_hole =
      clock.due && leap > kLongestGap &&
      static_cast<double>(position - clock.position) > bytes_per_second * leap / 10;
  if (!is_hole && (leap > kLongestGap || time < due - kLongestOverlap)) {
    clock.offset += due - time;
    clock.is_adrift = true;
    ++clock.jumps;
  }
  clock.due = time + duration;
  clock.position = std::max(clock.position, position);
  latest_ = std::max(latest_, time + duration + clock.offset);
  return !is_hole;
}

bool Continuity::close_jumps(AVPacket& packet, AVFormatContext& format) {
  const double tick = av_q2d(format.streams[packet.stream_index]->time_base);
  Clock& clock = clocks_[packet.stream_index];
  // Ogg's clock only restarts by going back. Its empty packets have any time at all.
  const double time = static_cast<double>(packet.dts) * tick;
  if (format.iformat->name == std::string_view("ogg") && packet.size > 0 && clock.due &&
      time > *clock.due) {
    clock.due = time;
  }
  const bool is_timed = packet.dts != AV_NOPTS_VALUE && packet.size > 0;
  const bool is_closed =
      !is_timed || advance(clock, time, static_cast<double>(packet.duration) * tick, packet.pos);
  // Audio is seldom exactly as long as its video, so on its own it would slip at every join.
  const Clock& leader = clocks_[av_find_default_stream_index(&format)];
  if (clock.is_adrift && clock.leader_jumps < leader.jumps) {
    clock.offset = leader.offset;
    clock.leader_jumps = leader.jumps;
    clock.is_adrift = false;
  }
  for (std::int64_t* stamp : {&packet.dts, &packet.pts}) {
    if (*stamp != AV_NOPTS_VALUE) *stamp += std::llround(clock.offset / tick);
  }
  return is_closed;
}

}  // namespace hazegen::av
