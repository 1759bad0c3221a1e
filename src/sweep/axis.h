#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "hazegen/param_spec.h"

namespace hazegen {

/// Whether a sweep takes every point of its grid, or draws some at random.
enum class SweepMode { kGrid, kSampled };

/// The files that a value stands for, at least one.
using FileFinder = std::function<std::vector<std::string>(const std::string&)>;

/// The values that one `--vary` gives to a parameter or to `preset`.
class SweepAxis {
 public:
  /// Reads "NAME=A,B,C", where "\," is a comma inside a value, or "NAME=FROM:TO:COUNT". A sampled
  /// range ignores COUNT and is finely divided. Throws UsageError.
  SweepAxis(std::string_view text, SweepMode mode, const FileFinder& find_files = {});

  std::string_view name() const { return param_ ? param_->name : "preset"; }
  /// Null for `preset`.
  const ParamSpec* param() const { return param_; }
  bool takes_files() const { return param_ == nullptr || param_->type == ParamType::kPath; }
  std::uint64_t size() const { return size_; }

  /// Text that the parameter takes, in its shortest form.
  std::string value(std::uint64_t index) const;

 private:
  void read_list(std::string_view text, const FileFinder& find_files);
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
