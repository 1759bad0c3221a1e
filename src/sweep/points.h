#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sweep/axis.h"

namespace hazegen {

struct Sampling {
  std::int64_t count = 0;
  std::uint32_t seed = 0;
};

/// The points that a sweep visits.
class SweepPoints {
 public:
  /// A position along each axis.
  using Point = std::vector<std::uint64_t>;

  /// Takes the text of each `--vary`. In a grid the last axis changes fastest. Samples are
  /// distinct, the same on any machine, and asking for more only adds to them. Throws UsageError.
  explicit SweepPoints(const std::vector<std::string>& varied,
                       std::optional<Sampling> sampling = {}, const FileFinder& find_files = {});

  const std::vector<SweepAxis>& axes() const { return axes_; }
  std::int64_t size() const { return size_; }
  Point at(std::int64_t index) const;

 private:
  void draw(const Sampling& sampling);

  std::vector<SweepAxis> axes_;
  std::int64_t size_ = 0;
  std::vector<Point> samples_;
};

}  // namespace hazegen
