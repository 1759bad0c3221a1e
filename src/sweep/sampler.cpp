#include "sweep/sampler.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "files/digest.h"
#include "hazegen/error.h"

namespace hazegen {
namespace {

/// One step of SplitMix64: each bit of the result depends on every bit of `state`.
std::uint64_t split_mix(std::uint64_t state) {
  state += 0x9e3779b97f4a7c15;
  state = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
  state = (state ^ (state >> 27)) * 0x94d049bb133111eb;
  return state ^ (state >> 31);
}

class PointSampler {
 public:
  PointSampler(const std::vector<SweepAxis>& axes, const Sampling& sampling,
               const PointCheck& check)
      : axes_(axes), sampling_(sampling), check_(check), by_name_(axes.size()) {
    std::iota(by_name_.begin(), by_name_.end(), 0);
    std::ranges::sort(by_name_, {}, [&](size_t axis) { return axes[axis].name(); });
  }

  SweepPoint draw(std::int64_t index) {
    constexpr int kAttemptsOneByOne = 16;
    index_ = index;
    refusals_ = 0;
    SweepPoint first = all_values(0);
    if (takes(first)) return first;
    // One value at a time, so that those with no part in the trouble stay as they are.
    int attempt = 1;
    for (; attempt <= kAttemptsOneByOne; ++attempt) {
      for (const size_t axis : by_name_) {
        SweepPoint point = first;
        point[axis] = value(axis, attempt);
        if (takes(point)) return point;
      }
    }
    for (;; ++attempt) {
      check_worth_going_on();
      if (SweepPoint point = all_values(attempt); takes(point)) return point;
    }
  }

 private:
  std::uint64_t value(size_t axis, int attempt) const {
    std::uint64_t random = digest_of(axes_[axis].name());
    for (const std::int64_t part : {std::int64_t{sampling_.seed}, index_, std::int64_t{attempt}}) {
      random = split_mix(random ^ static_cast<std::uint64_t>(part));
    }
    return axes_[axis].pick(random);
  }

  SweepPoint all_values(int attempt) const {
    SweepPoint point;
    for (size_t axis = 0; axis < axes_.size(); ++axis) point.push_back(value(axis, attempt));
    return point;
  }

  /// Whether the point is new, and passes the check.
  bool takes(const SweepPoint& point) {
    if (!tried_.insert(point).second) return false;
    try {
      if (check_) check_(point, index_);
      return true;
    } catch (const UsageError& error) {
      if (refusals_++ == 0) cause_ = error.what();
      return false;
    }
  }

  void check_worth_going_on() const {
    constexpr int kMostRefusals = 1000;
    if (refusals_ < kMostRefusals && static_cast<double>(tried_.size()) < count_points(axes_))
      return;
    if (index_ == 0) throw UsageError(cause_);
    throw UsageError("--samples asks for " + std::to_string(sampling_.count) +
                     " points, but only " + std::to_string(index_) +
                     " were found whose values go together: " + cause_);
  }

  const std::vector<SweepAxis>& axes_;
  Sampling sampling_;
  const PointCheck& check_;
  std::vector<size_t> by_name_;  ///< The axes, so that their order makes no difference.
  std::set<SweepPoint> tried_;
  std::int64_t index_ = 0;
  int refusals_ = 0;  ///< For this index.
  std::string cause_;
};

}  // namespace

std::vector<SweepPoint> draw_samples(const std::vector<SweepAxis>& axes, const Sampling& sampling,
                                     const PointCheck& check) {
  PointSampler sampler(axes, sampling, check);
  std::vector<SweepPoint> samples;
  samples.reserve(sampling.count);
  for (std::int64_t i = 0; i < sampling.count; ++i) samples.push_back(sampler.draw(i));
  return samples;
}

double count_points(const std::vector<SweepAxis>& axes) {
  double points = 1;
  for (const SweepAxis& axis : axes) points *= static_cast<double>(axis.size());
  return points;
}

}  // namespace hazegen
