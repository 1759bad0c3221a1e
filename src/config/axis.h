#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/param_spec.h"

namespace hazegen {

/// Whether a sweep takes every point of its grid, or draws some at random.
enum class SweepMode { kGrid, kSampled };

/// The values that one `--vary` gives to a parameter or to `preset`.
class Axis {
 public:
  /// Reads "NAME=A,B,C", where "\," is a comma inside a value, or "NAME=FROM:TO:COUNT". A sampled
  /// range ignores COUNT and is finely divided. Throws UsageError.
  Axis(std::string_view text, SweepMode mode);

  std::string_view name() const { return param_ ? param_->name : "preset"; }
  /// Null for `preset`.
  const ParamSpec* param() const { return param_; }
  std::uint64_t size() const { return size_; }

  /// Text that the parameter takes, in its shortest form.
  std::string value(std::uint64_t index) const;
  /// What stands for the value in a file's name: of a file, its stem.
  std::string label(std::uint64_t index) const;

 private:
  void read_list(std::string_view text);
  void read_range(std::string_view text, SweepMode mode);

  const ParamSpec* param_ = nullptr;
  std::uint64_t size_ = 0;
  std::vector<std::string> listed_;  ///< Empty for a range.
  double from_ = 0;
  double to_ = 0;
  double step_ = 0;
  double rounding_ = 1;  ///< A range's values are multiples of 1 / this, a power of ten.
};

}  // namespace hazegen
