// The real program under signals, full disks, closed pipes and hostile sizes.
#include <doctest/doctest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "tests/support/process.h"

namespace hazegen::test {
namespace {

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kMemoryIsMeasurable =
    false;  // The sanitizers reserve terabytes, and hold what is freed.
#else
constexpr bool kMemoryIsMeasurable = true;
#endif

/// A folder with a finished out.mp4, which no fault may harm.
class FaultBench : public Scratch {
 public:
  FaultBench() { write("out.mp4", "finished"); }

  /// In a script, `small` is hazegen on a small scene.
  Outcome shell(const std::string& script) const {
    return run_shell(
        *this, R"(small() { hazegen -qy --preset classic-blue --size 64x48 "$@"; }; )" + script);
  }

  Process start(const std::string& flags) const {
    return {*this, {"bash", "-c", "exec hazegen -qy --preset classic-blue " + flags}};
  }

  bool wait_for_temporary_file() const {
    return wait_until([&] {
      std::error_code vanished;
      return std::ranges::any_of(
          std::filesystem::directory_iterator(path()), [&](const auto& entry) {
            return entry.is_directory(vanished) && !std::filesystem::is_empty(entry, vanished);
          });
    });
  }

  void check_untouched(size_t other_entries = 0) const {
    CHECK(read("out.mp4") == "finished");
    CHECK(std::distance(std::filesystem::directory_iterator(path()), {}) == 1 + other_entries);
  }

  static void check_failed(const Outcome& outcome, std::string_view cause) {
    CAPTURE(outcome.err);
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.err, cause));
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
  }
};

TEST_CASE_FIXTURE(FaultBench,
                  "a signal stops the program wherever it is, and leaves nothing behind") {
  REQUIRE(mkfifo((*this / "fifo").c_str(), 0600) == 0);
  REQUIRE(shell("small --duration 0.2 --out start.y4m").status == 0);
  // None of these would end by itself within the test's time limit. The FIFO is opened for
  // reading and writing where it must stall rather than end.
  const std::pair<int, std::string> cases[] = {
      {SIGINT, "--size 64x48 --duration 86400 --mask-out %d.png"},
      {SIGTERM, "--size 64x48 --duration 86400"},
      {SIGINT, "--input - 3<>fifo <&3 4< <(cat start.y4m >fifo)"},
      {SIGTERM, "--size 64x48 --clean-out fifo"},
      {SIGINT, "--size 640x480 --clean-out fifo 3<>fifo"},
      {SIGTERM, "--size 640x480 --clean-out - 1<>fifo"},
      {SIGINT, "--size 1280x720 --duration 1000 --codec hevc --encoder-preset placebo"}};
  for (const auto& one : cases) {
    CAPTURE(one.second);
    Process process = start("--out out.mp4 " + one.second);
    CHECK(wait_for_temporary_file());
    usleep(100'000);
    process.send(one.first);
    CHECK(process.wait().status == 130);
    check_untouched(2);
  }
}

TEST_CASE_FIXTURE(FaultBench,
                  "after SIGKILL no broken file has an output's name, and a rerun clears up") {
  Process process = start("--size 64x48 --duration 86400 --out out.mp4 --mask-out %d.png");
  CHECK(wait_for_temporary_file());
  process.send(SIGKILL);
  CHECK(process.wait().status == -SIGKILL);
  CHECK(read("out.mp4") == "finished");
  for (const std::string& name : files()) CHECK((name == "out.mp4" || name.starts_with('.')));

  CHECK(shell("small --duration 0.1 --out out.mp4").status == 0);
  CHECK(files() == std::vector<std::string>{"out.mp4"});
}

TEST_CASE_FIXTURE(FaultBench, "a full disk is an error, whichever output meets it") {
  for (const std::string out : {"out.mp4", "a.mkv", "a.gif", "a.y4m", "%d.png", "a.png --sheet 4x4",
                                "/dev/null --flow-out %d.flo"}) {
    CAPTURE(out);
    check_failed(shell("ulimit -f 1; small --duration 1 --out " + out), "File too large");
    check_untouched();
  }
  check_failed(shell("small --out out.mp4 --clean-out /dev/full"), "No space left on device");
  check_untouched();
}

TEST_CASE_FIXTURE(FaultBench, "a read-only folder or file is an error") {
  // Without this capability, root obeys permissions as others do.
  const std::string command =
      std::string(geteuid() == 0 ? "setpriv --bounding-set -dac_override " : "") +
      "hazegen -qy --size 64x48 --out out.mp4";
  for (const char* const locked : {".", "out.mp4"}) {
    check_failed(
        shell(std::string("chmod -w ") + locked + "; trap 'chmod u+w . out.mp4' EXIT; " + command),
        "cannot write 'out.mp4': Permission denied");
    check_untouched();
  }
}

TEST_CASE_FIXTURE(FaultBench, "a closed pipe ends the run with its cause") {
  check_failed(shell("small --duration 86400 --out - --clean-out out.mp4 | head -c 100 >/dev/null"),
               "cannot write standard output: Broken pipe");
  check_untouched();
}

TEST_CASE_FIXTURE(FaultBench, "devices and FIFOs are written to, not replaced") {
  const Outcome outcome = shell(R"(
    small --duration 1 --out file.y4m
    hazegen -q --size 64x48 --duration 0.1 --out /dev/null
    test -c /dev/null
    mkfifo plain pipe.mp4 pipe.mkv
    cmp plain file.y4m & small --duration 1 --out plain
    wait $!
    for name in pipe.mp4 pipe.mkv; do
      ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 $name &
      small --duration 1 --out $name
      wait $!
      test -p $name
    done)");
  CHECK_MESSAGE(outcome.status == 0, outcome.err);
  CHECK(outcome.out == "30\n30\n");
}

TEST_CASE_FIXTURE(FaultBench, "Y4M passes through standard input and output, and must be whole") {
  const Outcome outcome = shell(R"(
    small --duration 1 --out in.y4m
    cat in.y4m | hazegen -q --input - --strength 0 --out - | cmp - in.y4m)");
  CHECK_MESSAGE(outcome.status == 0, outcome.out, outcome.err);
  CHECK(outcome.err.empty());
  check_failed(shell("head -c -1 in.y4m | hazegen -qy --input - --out out.mp4"),
               "cannot read standard input: the file is damaged or truncated at 0.966 s");
  check_failed(shell("hazegen -qy --input - --out out.mp4"), "it is empty");

  const std::string before = read("in.y4m");
  CHECK(shell("hazegen -qy --input - --out in.y4m <in.y4m").status == 2);
  CHECK(shell("hazegen -qy --input in.y4m --out - >>in.y4m").status == 2);
  CHECK(read("in.y4m") == before);
  check_untouched(1);
}

TEST_CASE_FIXTURE(FaultBench, "FFmpeg and the encoders print nothing of their own") {
  const Outcome outcome = shell(R"(
    for out in a.mp4 a.webm a.gif a.png 'b.mp4 --codec hevc'; do small --duration 0.1 --out $out; done
    ffmpeg -v error -i a.png a.jpg
    small --input a.jpg --duration 0.1 --out c.mp4)");
  CHECK(outcome.status == 0);
  CHECK(outcome.out + outcome.err == "");
  check_failed(shell(R"(
    small --duration 1 --out whole.mp4
    ffmpeg -v error -i whole.mp4 -c copy -bsf:v noise=50 damaged.mp4
    small --input damaged.mp4 --out d.mp4)"),
               "'damaged.mp4'");
}

TEST_CASE_FIXTURE(FaultBench, "an input that claims a huge size is refused under a cap on memory") {
  using namespace std::string_literals;
  write("huge.y4m", "YUV4MPEG2 W16384 H16000 F25:1\nFRAME\n");
  write("huge.png",
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x3e\x80\0\0\x3e\x80\x10\6\0\0\0\x11\xee\x03\x9d\0\0\0\0I"
        "DAT\x35\xaf\x06\x1e"
        "\0\0\0\0IEND\xae\x42\x60\x82"s);
  const std::string cap = kMemoryIsMeasurable ? "ulimit -d 200000; " : "";
  for (const char* const name : {"huge.y4m", "huge.png"}) {
    check_failed(shell(cap + "hazegen -qy --out out.mp4 --input " + name), "past the limit");
  }
  check_untouched(2);
}

TEST_CASE_FIXTURE(FaultBench, "running out of memory says so, whoever meets it" *
                                  doctest::skip(!kMemoryIsMeasurable)) {
  const std::string huge = " -qy --preset classic-blue --size 16000x8000 --duration 0.1 --out ";
  for (const std::string& command :
       {"hazegen" + huge + "out.mp4", "hazegen" + huge + "a.webm", "hazegen" + huge + "a.png",
        "hazegen sweep --vary seed=1" + huge + "sweep/a.png"}) {
    const Outcome outcome = shell("ulimit -d 200000; " + command);
    CHECK(outcome.status == 1);
    CHECK_MESSAGE(contains(outcome.err, "out of memory"), command, ": ", outcome.err);
  }
  check_untouched(1);
}

TEST_CASE_FIXTURE(FaultBench, "memory does not grow with a clip's length" *
                                  doctest::skip(!kMemoryIsMeasurable)) {
  const auto peak_kilobytes = [&](const std::string& command) {
    const Outcome outcome = shell(R"(/usr/bin/python3 -c 'import os, resource, sys
assert os.system(sys.argv[1]) == 0
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)' ')" +
                                  command + "'");
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return std::stoi(outcome.out);
  };
  // The extra frames come to 50 MB in YUV, and to 130 MB as a GIF takes them.
  for (const std::string flags : {"--preset classic-blue --size 256x144 --out a.mp4",
                                  "--input a.mp4 --haze sine --out a.gif"}) {
    CAPTURE(flags);
    const int of_short = peak_kilobytes("hazegen -qy --threads 1 --duration 10 " + flags);
    CHECK(peak_kilobytes("hazegen -qy --threads 1 --duration 40 " + flags) < of_short + 25'000);
  }
  CHECK(peak_kilobytes("hazegen -qy --duration 2 --out a.mp4") < 400'000);
}

}  // namespace
}  // namespace hazegen::test
