#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sweep/sampler.h"

namespace hazegen {

/// Reads the text of each `--vary`. Throws UsageError.
std::vector<SweepAxis> read_axes(const std::vector<std::string>& varied, SweepMode mode,
                                 const FileFinder& find_files = {});

/// The points that a sweep visits: a grid, whose last axis changes fastest, or samples.
class SweepPoints {
 public:
  SweepPoints() = default;
  /// Only samples are checked. Throws UsageError.
  explicit SweepPoints(const std::vector<SweepAxis>& axes, std::optional<Sampling> sampling = {},
                       const PointCheck& check = {});

  std::int64_t size() const { return size_; }
  SweepPoint at(std::int64_t index) const;

 private:
  std::vector<std::uint64_t> axis_sizes_;
  std::int64_t size_ = 0;
  std::vector<SweepPoint> samples_;
};

}  // namespace hazegen
