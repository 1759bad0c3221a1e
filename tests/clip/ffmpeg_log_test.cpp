// FFmpeg's log callback belongs to the program that hosts the library.
extern "C" {
#include <libavutil/log.h>
}

#include <atomic>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

std::atomic<int> lines_logged = 0;

void count_line(void* /*source*/, int /*level*/, const char* /*format*/, va_list /*arguments*/) {
  ++lines_logged;
}

TEST_CASE_FIXTURE(Studio, "a host's log callback stays in place") {
  make_card(0.3, "-f lavfi -i sine=d=0.3 a.mkv -frames 1 a.bmp");
  av_log_set_callback(count_line);
  const int level = av_log_get_level();
  run("--input a.mkv --mask-image a.bmp --out b.mp4");
  run("--out b.gif");
  const int before = lines_logged;
  av_log(nullptr, AV_LOG_ERROR, "the host's own line\n");
  CHECK(lines_logged == before + 1);
  CHECK(av_log_get_level() == level);
}

TEST_CASE_FIXTURE(Studio, "damage is found when the host has taken the log") {
  // With B-frames and threads, only FFmpeg's log is sure to tell of concealment.
  make_card(3,
            "-crf 10 -x264-params b-adapt=0:bframes=2:b-pyramid=0 a.mp4 -c:v mpeg4 -q 2 -bf 2 "
            "mpeg4.mp4 -c:v mjpeg -cluster_size_limit 1 a.mkv");
  run("--input a.mp4 --out /dev/null");
  av_log_set_callback(count_line);
  for (const std::string name : {"a.mp4", "mpeg4.mp4"}) {
    const std::string whole = read(name);
    const std::vector<double> packets = numbers_in(probe(name, "packet=size,pos"));
    for (const size_t packet : {0, 4, 5, 10}) {
      CAPTURE(name);
      CAPTURE(packet);
      const auto size = static_cast<size_t>(packets.at(2 * packet));
      const auto end = static_cast<size_t>(packets.at(2 * packet + 1)) + size;
      write(name, std::string(whole).replace(end - size / 3, size / 3, size / 3, '\0'));
      for (const char* threads : {"1", "4"}) {
        CHECK_HAS(refusal("--input " + name + " --out b.mp4 --threads " + threads), "is damaged");
      }
    }
  }
  // Matroska's demuxer skips a broken cluster, and tells only its log.
  std::string bytes = read("a.mkv");
  write("a.mkv", bytes.replace(bytes.find("\x1f\x43\xb6\x75", bytes.size() / 2), 4, 4, '\0'));
  CHECK_HAS(refusal("--input a.mkv --out b.mp4"), "is damaged from 1.");
}

}  // namespace
}  // namespace hazegen::test
