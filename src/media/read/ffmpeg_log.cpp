#include "media/read/ffmpeg_log.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "hazegen/text.h"
#include "media/av/ffmpeg.h"

namespace hazegen {
namespace {

void record_complaint(void* /*source*/, int level, const char* format, va_list arguments) {
  if (level >= AV_LOG_INFO) return;
  std::array<char, 256> buffer{};
  std::vsnprintf(buffer.data(), buffer.size(), format, arguments);
  std::ranges::replace_if(
      buffer, [](char letter) { return letter > 0 && letter < ' '; }, ' ');
  std::string_view line = trim(buffer.data());
  if (line.ends_with('.')) line.remove_suffix(1);

  av::Complaints& so_far = av::complaints();
  if (level >= AV_LOG_WARNING) {
    so_far.warning = line;
  } else if (so_far.error.empty()) {
    so_far.error = line;
  }
}

}  // namespace

void take_over_ffmpeg_log() { av_log_set_callback(record_complaint); }

}  // namespace hazegen
