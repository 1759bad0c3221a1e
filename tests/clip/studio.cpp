#include "tests/clip/studio.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "hazegen/text.h"
#include "media/read/ffmpeg_log.h"
#include "tests/support/checks.h"

namespace hazegen::test {

Studio::Studio() {
  take_over_ffmpeg_log();
  std::filesystem::current_path(path());
}

Studio::~Studio() {
  std::error_code ignored;
  std::filesystem::current_path(previous_folder_, ignored);
}

std::string Studio::shell(const std::string& script) const { return shell_output(*this, script); }

std::string Studio::ffmpeg(const std::string& arguments) const {
  return shell("ffmpeg -v error -xerror -y " + arguments);
}

void Studio::make_card(double seconds, const std::string& arguments) const {
  ffmpeg("-f lavfi -i testsrc2=size=64x48:rate=10:duration=" + format_number(seconds) + " " +
         arguments);
}

std::string Studio::probe(const std::string& file, const std::string& entries,
                          const std::string& streams) const {
  const std::string text =
      shell("ffprobe -v error -select_streams " + streams + " -show_entries " + entries +
            " -of csv=p=0 " + file + R"( | sed -E 's/,+$//; /^$/d')");
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

std::string Studio::decode(const std::string& file, const std::string& pixel_format,
                           const std::string& filters) const {
  return ffmpeg("-i " + file + " -sws_flags accurate_rnd+full_chroma_int+bicubic -vf '" + filters +
                "' -fps_mode passthrough -f rawvideo -pix_fmt " + pixel_format + " -");
}

void Studio::cut(const std::string& file, double part) const {
  const std::string bytes = read(file);
  write(file, bytes.substr(0, static_cast<size_t>(part * static_cast<double>(bytes.size()))));
}

void Studio::overwrite(const std::string& file, double from, double to, char byte) const {
  std::string bytes = read(file);
  const auto size = static_cast<double>(bytes.size());
  std::fill(bytes.begin() + std::lround(from * size), bytes.begin() + std::lround(to * size), byte);
  write(file, bytes);
}

ClipJob Studio::job(const std::string& flags) {
  ClipJob clip;
  clip.outputs.overwrite = true;
  std::map<std::string_view, std::string*> outputs;
  for (const OutputSpec& output : kOutputTable) outputs[output.name] = &(clip.outputs.*output.path);
  const std::string all =
      std::string("--scene classic --haze sine --strength 0.02 --mask none ") +
      (contains(flags, "--input") ? "" : "--size 64x48 --fps 10 --duration 1 ") + flags;
  const std::vector<std::string_view> words = split(all, ' ');
  REQUIRE(words.size() % 2 == 0);
  for (size_t i = 0; i < words.size(); i += 2) {
    const std::string_view name = words[i].substr(2);
    if (outputs.contains(name)) {
      *outputs.at(name) = words[i + 1];
    } else if (name == "threads") {
      clip.execution.threads = std::stoi(std::string(words[i + 1]));
    } else if (name == "overwrite") {
      clip.outputs.overwrite = words[i + 1] == "true";
    } else {
      clip.settings.set(name, words[i + 1]);
    }
  }
  return clip;
}

ClipReport Studio::run(const ClipJob& clip) {
  notices_.clear();
  return run_clip(clip,
                  {.on_notice = [this](const std::string& notice) { notices_ += notice + "\n"; }});
}

std::vector<std::string> Studio::y4m_frames(const std::string& file) const {
  constexpr std::string_view kMarker = "FRAME\n";
  const std::string bytes = read(file);
  std::vector<std::string> frames;
  for (size_t at = bytes.find(kMarker); at != std::string::npos;) {
    const size_t start = at + kMarker.size();
    at = bytes.find(kMarker, start);
    frames.push_back(bytes.substr(start, at - start));
  }
  return frames;
}

std::vector<std::string> Studio::snapshot() const {
  std::vector<std::string> entries;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path())) {
    entries.push_back(entry.path().string() +
                      (entry.is_regular_file() ? read_file(entry.path()) : ""));
  }
  std::ranges::sort(entries);
  return entries;
}

namespace {

std::vector<int> byte_differences(std::string_view a, std::string_view b) {
  REQUIRE(a.size() == b.size());
  REQUIRE(!a.empty());
  std::vector<int> differences(a.size());
  for (size_t i = 0; i < a.size(); ++i) {
    differences[i] = std::abs(static_cast<unsigned char>(a[i]) - static_cast<unsigned char>(b[i]));
  }
  return differences;
}

}  // namespace

bool is_range_of(const std::vector<std::string>& part, const std::vector<std::string>& whole,
                 size_t first, size_t count) {
  return first + count <= whole.size() &&
         std::ranges::equal(part, std::span(whole).subspan(first, count));
}

double psnr(std::string_view a, std::string_view b) {
  double squares = 0;
  for (const int difference : byte_differences(a, b)) squares += difference * difference;
  return 10 * std::log10(255.0 * 255 * static_cast<double>(a.size()) / squares);
}

int largest_difference(std::string_view a, std::string_view b) {
  return std::ranges::max(byte_differences(a, b));
}

std::vector<double> numbers_in(const std::string& text) {
  std::vector<double> numbers;
  for (const std::string_view line : split(text, '\n')) {
    for (const std::string_view field : split(line, ',')) {
      if (const auto number = parse_number(field)) numbers.push_back(*number);
    }
  }
  return numbers;
}

}  // namespace hazegen::test
