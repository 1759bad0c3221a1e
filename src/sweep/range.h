#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "hazegen/param_spec.h"

namespace hazegen {

/// Whether a sweep takes every point of its grid, or draws some at random.
enum class SweepMode { kGrid, kSampled };

/// Numbers from one end to the other, with even steps or, on a log scale, even ratios.
class SweepRange {
 public:
  /// Reads "FROM:TO:COUNT", which may end in ":log". A sampled range needs no COUNT, ignores one,
  /// and is finely divided. Throws UsageError.
  SweepRange(const ParamSpec& param, std::string_view text, SweepMode mode);

  /// Whether the text is meant as a range, and not as a value.
  static bool is_meant(const ParamSpec& param, std::string_view text);
  /// What to add to a message about text that may be a time with colons.
  static std::string timecode_advice(const ParamSpec& param, std::string_view text);

  std::uint64_t size() const { return size_; }
  /// Text that the parameter takes, in its shortest form.
  std::string value(std::uint64_t index) const;
  /// The index that 64 random bits stand for: uniform, or log-uniform.
  std::uint64_t pick(std::uint64_t random) const;

 private:
  void divide_evenly(double steps, bool is_counted);
  void divide_by_ratio(double steps, bool is_counted);
  bool has_repeats() const;
  double number(std::uint64_t index) const;

  bool is_whole_ = false;
  bool is_log_ = false;
  bool in_pixels_ = false;
  std::uint64_t size_ = 0;
  double from_ = 0;
  double to_ = 0;
  double step_ = 0;      ///< 0 where the steps are ratios.
  double rounding_ = 1;  ///< Even steps give multiples of 1 / this, a power of ten.
};

}  // namespace hazegen
