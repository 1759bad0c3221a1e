// One use of the plug-in: the values of its controls, and the frames that follow from them.
#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "bindings/frei0r/controls.h"
#include "hazegen/engine.h"

namespace hazegen::frei0r {

/// frei0r cannot return an error, so it goes to stderr.
void report(const std::exception& error) noexcept;

class Instance {
 public:
  explicit Instance(Size size);

  Size size() const { return size_; }
  double number(size_t control) const { return numbers_[control]; }
  const char* text(size_t control) const { return texts_[control].c_str(); }

  void set_number(size_t control, double value);
  /// Reads the presets again only if the text has changed. Throws UsageError for one that is wrong,
  /// and then draws no haze until that is mended.
  void set_text(size_t control, std::string_view text);

  /// Both frames are RGBA. After an error, `out` is a copy of `in`.
  void draw(double host_time, const void* in, void* out, std::ptrdiff_t row_stride) noexcept;

 private:
  double count_untimed_frame();
  double seconds_at(double host_time);
  Moment moment_at(const Settings& presets, double seconds) const;
  void draw_haze(const Moment& moment, const ConstImageView& in, const ImageView& out);

  Size size_;
  Engine engine_;
  std::array<double, kControls.size()> numbers_{};
  std::array<std::string, kControls.size()> texts_;
  std::optional<Settings> presets_ = Settings().for_image();
  /// MLT's `threads` property has several threads draw with one instance.
  std::mutex drawing_;
  std::vector<std::uint8_t> planes_;
  std::int64_t untimed_frames_ = 0;
  bool is_failing_ = false;  ///< Keeps an error from being reported for every frame.
};

}  // namespace hazegen::frei0r
