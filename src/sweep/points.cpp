#include "sweep/points.h"

#include <algorithm>
#include <random>
#include <set>

#include "hazegen/error.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen {

SweepPoints::SweepPoints(const std::vector<std::string>& varied, std::optional<Sampling> sampling,
                         const FileFinder& find_files) {
  if (varied.empty()) throw UsageError("a sweep needs --vary NAME=A,B,C or NAME=FROM:TO:COUNT");
  double points = 1;  // A double cannot overflow here.
  for (const std::string& text : varied) {
    SweepAxis axis(text, sampling ? SweepMode::kSampled : SweepMode::kGrid, find_files);
    if (std::ranges::count(axes_, axis.name(), &SweepAxis::name) > 0) {
      throw UsageError("--vary names " + std::string(axis.name()) + " twice");
    }
    points *= static_cast<double>(axis.size());
    axes_.push_back(std::move(axis));
  }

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
  if (sampling) draw(*sampling);
}

void SweepPoints::draw(const Sampling& sampling) {
  // The standard fixes this engine's output, but not that of its distributions.
  std::mt19937_64 random(sampling.seed);
  std::set<Point> drawn;
  while (std::ssize(samples_) < sampling.count) {
    Point point;
    for (const SweepAxis& axis : axes_) point.push_back(random() % axis.size());
    if (drawn.insert(point).second) samples_.push_back(std::move(point));
  }
}

SweepPoints::Point SweepPoints::at(std::int64_t index) const {
  if (!samples_.empty()) return samples_[index];
  Point point(axes_.size());
  auto rest = static_cast<std::uint64_t>(index);
  for (size_t i = axes_.size(); i-- > 0; rest /= axes_[i].size()) point[i] = rest % axes_[i].size();
  return point;
}

}  // namespace hazegen
