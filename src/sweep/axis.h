#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sweep/range.h"

namespace hazegen {

/// The files that a value stands for, at least one.
using FileFinder = std::function<std::vector<std::string>(const std::string&)>;

/// The values that one `--vary` gives to a parameter or to `preset`.
class SweepAxis {
 public:
  /// Reads "NAME=A,B,C", where "\," is a comma inside a value, or "NAME=" and a SweepRange.
  /// Throws UsageError.
  SweepAxis(std::string_view text, SweepMode mode, const FileFinder& find_files = {});

  std::string_view name() const { return param_ ? param_->name : "preset"; }
  /// Null for `preset`.
  const ParamSpec* param() const { return param_; }
  bool takes_files() const { return param_ == nullptr || param_->type == ParamType::kPath; }
  std::uint64_t size() const { return range_ ? range_->size() : listed_.size(); }

  /// Text that the parameter takes, in its shortest form.
  std::string value(std::uint64_t index) const {
    return range_ ? range_->value(index) : listed_[index];
  }
  /// The index that 64 random bits stand for.
  std::uint64_t pick(std::uint64_t random) const {
    return range_ ? range_->pick(random) : random % size();
  }

 private:
  void read_list(std::string_view text, const FileFinder& find_files);

  const ParamSpec* param_ = nullptr;
  std::vector<std::string> listed_;  ///< Empty for a range.
  std::optional<SweepRange> range_;
};

}  // namespace hazegen
