#include "media/write/timecode.h"

extern "C" {
#include <libavutil/timecode.h>
}

#include <array>
#include <cmath>

namespace hazegen::av {

std::string timecode_after(const std::string& timecode, AVRational rate, double seconds,
                           AVRational new_rate) {
  constexpr double kFastestRate = 255;  // MOV keeps it in a byte.
  AVTimecode from;
  AVTimecode midnight;
  AVTimecode to;
  if (!(av_q2d(rate) <= kFastestRate && av_q2d(new_rate) <= kFastestRate) ||
      av_timecode_init_from_string(&from, rate, timecode.c_str(), nullptr) < 0 ||
      av_timecode_init_from_components(&midnight, rate, static_cast<int>(from.flags), 24, 0, 0, 0,
                                       nullptr) < 0 ||
      av_timecode_init(&to, new_rate, 0, 0, nullptr) < 0) {
    return {};
  }
  const std::int64_t day = midnight.start;
  auto frame =
      static_cast<int>(((from.start + std::llround(seconds * av_q2d(rate))) % day + day) % day);

  // From here on, count labels and not frames: drop-frame timecode skips some of them.
  const auto fps = static_cast<int>(from.fps);
  const bool drops = (from.flags & AV_TIMECODE_FLAG_DROPFRAME) != 0;
  if (drops) frame = av_timecode_adjust_ntsc_framenum2(frame, fps);
  to.start = static_cast<int>(av_rescale_rnd(frame, to.fps, fps, AV_ROUND_DOWN));
  std::array<char, AV_TIMECODE_STR_SIZE> buffer{};
  std::string result = av_timecode_make_string(&to, buffer.data(), 0);
  if (drops && to.fps % 30 == 0 && (new_rate.den != 1 || av_cmp_q(rate, new_rate) == 0))
    result[result.rfind(':')] = ';';
  return result;
}

}  // namespace hazegen::av
