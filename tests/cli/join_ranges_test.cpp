#include "tests/cli/sweeps.h"

namespace hazegen::test {
namespace {

/// Makes joined.EXTENSION from three ranges, and whole.EXTENSION in one go.
void render_both(const Scratch& folder, const std::string& input, const std::string& extension) {
  shell_output(folder, "'" HAZEGEN_SOURCE_DIR "/examples/join-ranges.sh' joined." + extension +
                           " 3 1 --input " + input + "; hazegen --duration 3 --input " + input +
                           " --out whole." + extension);
}

std::string sorted_frame_times(const Scratch& folder, const std::string& clip) {
  return shell_output(folder,
                      "ffprobe -v error -select_streams v -show_entries packet=pts_time "
                      "-of default=nw=1:nk=1 " +
                          clip + " | sort -g");
}

}  // namespace

TEST_CASE("joined ranges have the frame times, audio tracks and timecode of the whole clip") {
  const Scratch folder;
  shell_output(
      folder,
      "ffmpeg -v error -f lavfi -i testsrc2=s=64x36:r=30000/1001:d=3.2 -f lavfi -i sine=440:d=3.2 "
      "-f lavfi -i sine=660:d=3.2 -map 0 -map 1 -map 2 -c:a:1 pcm_s16le "
      "-metadata:s:a:1 language=fra -timecode 01:00:00:00 -metadata:s:v reel_name=A001 in.mov");
  for (const std::string extension : {"mp4", "mov", "mkv"}) {
    CAPTURE(extension);
    render_both(folder, "in.mov", extension);
    const auto describe = [&](const std::string& clip) {
      return sorted_frame_times(folder, clip) + shell_output(folder, "clip=" + clip + R"(
        ffmpeg -v error -i $clip -map a -af atrim=end=2.99 -f streamhash -
        ffprobe -v error -show_entries stream_tags=language,timecode,reel_name -of csv $clip)");
    };
    const std::string joined = describe("joined." + extension);
    CHECK(joined == describe("whole." + extension));
    CHECK(joined.find("fra") != std::string::npos);
  }
}

TEST_CASE("a frame that is held across a join does not delay the next") {
  const Scratch folder;
  shell_output(folder,
               "ffmpeg -v error -f lavfi -i testsrc2=s=64x36:r=10:d=3 -fps_mode passthrough "
               "-vf \"select='not(between(t,0.75,1.45))'\" in.mp4");
  render_both(folder, "in.mp4", "mp4");
  std::string expected = sorted_frame_times(folder, "whole.mp4");
  expected.insert(expected.find("1.5"), "1.000000\n");
  CHECK(sorted_frame_times(folder, "joined.mp4") == expected);
}

}  // namespace hazegen::test
