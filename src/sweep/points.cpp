#include "sweep/points.h"

#include <algorithm>

#include "hazegen/error.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen {

std::vector<SweepAxis> read_axes(const std::vector<std::string>& varied, SweepMode mode,
                                 const FileFinder& find_files) {
  if (varied.empty()) throw UsageError("a sweep needs --vary NAME=A,B,C or NAME=FROM:TO:COUNT");
  std::vector<SweepAxis> axes;
  for (const std::string& text : varied) {
    SweepAxis axis(text, mode, find_files);
    if (std::ranges::count(axes, axis.name(), &SweepAxis::name) > 0) {
      throw UsageError("--vary names " + std::string(axis.name()) + " twice");
    }
    axes.push_back(std::move(axis));
  }
  return axes;
}

SweepPoints::SweepPoints(const std::vector<SweepAxis>& axes, std::optional<Sampling> sampling,
                         const PointCheck& check) {
  const double points = count_points(axes);
  const double jobs = sampling ? static_cast<double>(sampling->count) : points;
  if (jobs > kMaxJobs) {
    throw UsageError("--vary makes " + format_number(jobs) + " jobs, and the limit is " +
                     std::to_string(kMaxJobs) + "; --samples draws fewer");
  }
  if (jobs > points) {
    throw UsageError("--samples takes a whole number up to the " + format_number(points) +
                     " different points that --vary gives, not " + format_number(jobs));
  }
  size_ = static_cast<std::int64_t>(jobs);
  for (const SweepAxis& axis : axes) axis_sizes_.push_back(axis.size());
  if (sampling) samples_ = draw_samples(axes, *sampling, check);
}

SweepPoint SweepPoints::at(std::int64_t index) const {
  if (!samples_.empty()) return samples_[index];
  SweepPoint point(axis_sizes_.size());
  auto rest = static_cast<std::uint64_t>(index);
  for (size_t i = point.size(); i-- > 0; rest /= axis_sizes_[i]) point[i] = rest % axis_sizes_[i];
  return point;
}

}  // namespace hazegen
