// A folder in which tests make small files with the ffmpeg program, run clips, and look at them.
#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "clip/clip_job.h"
#include "hazegen/error.h"
#include "hazegen/text.h"
#include "tests/support/scratch.h"

namespace hazegen::test {

/// It is the working folder for as long as it lives.
class Studio : public Scratch {
 public:
  Studio();
  ~Studio();

  /// What a script prints. It must succeed.
  std::string shell(const std::string& script) const;
  std::string ffmpeg(const std::string& arguments) const;
  /// Encodes a moving 64x48 test card at 10 frames a second.
  void make_card(double seconds, const std::string& arguments) const;
  /// ffprobe's values for `entries`, one line for each section, with commas between them.
  std::string probe(const std::string& file, const std::string& entries,
                    const std::string& streams = "v") const;
  /// Every frame as ffmpeg shows it. Conversions are made with care.
  std::string decode(const std::string& file, const std::string& pixel_format,
                     const std::string& filters = "null") const;
  /// Keeps this part of a file's bytes.
  void cut(const std::string& file, double part) const;

  /// Overwrites the bytes between these two parts of a file's length.
  void overwrite(const std::string& file, double from, double to, char byte = '\0') const;

  /// Flags as on the command line, split at spaces, over a small classic scene with a sine haze.
  static ClipJob job(const std::string& flags);
  ClipReport run(const std::string& flags) { return run(job(flags)); }
  ClipReport run(const ClipJob& clip);

  /// The message of the error that the job must end in, having changed no file.
  template <class Kind = Error>
  std::string refusal(const std::string& flags) {
    const auto before = snapshot();
    std::string message = "it was not refused";
    try {
      run(flags);
    } catch (const Kind& error) {
      message = error.what();
    }
    CHECK(snapshot() == before);
    return message;
  }

  /// What the last run told the user.
  const std::string& notices() const { return notices_; }
  /// The frames of a Y4M file.
  std::vector<std::string> y4m_frames(const std::string& file) const;

 private:
  std::vector<std::string> snapshot() const;

  std::filesystem::path previous_folder_ = std::filesystem::current_path();
  std::string notices_;
};

/// Joins pieces with nothing between them.
inline std::string joined(std::initializer_list<std::string_view> pieces) {
  return join(pieces, "");
}

/// Whether `part` is the `count` frames of `whole` that begin at `first`.
bool is_range_of(const std::vector<std::string>& part, const std::vector<std::string>& whole,
                 size_t first, size_t count);

/// Of two runs of bytes, which must be equally long and not empty.
double psnr(std::string_view a, std::string_view b);
int largest_difference(std::string_view a, std::string_view b);

template <class Sample>
std::vector<Sample> samples_of(std::string_view bytes) {
  std::vector<Sample> samples(bytes.size() / sizeof(Sample));
  bytes.copy(reinterpret_cast<char*>(samples.data()), samples.size() * sizeof(Sample));
  return samples;
}

/// The numbers in ffprobe's output.
std::vector<double> numbers_in(const std::string& text);

}  // namespace hazegen::test

/// Shows the text when it lacks the part.
#define CHECK_HAS(text, part)                                  \
  do {                                                         \
    const std::string checked_text = (text);                   \
    CHECK_MESSAGE(contains(checked_text, part), checked_text); \
  } while (false)
