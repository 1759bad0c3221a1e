#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "clip/clip_job.h"
#include "hazegen/sweep.h"
#include "sweep/name_template.h"
#include "sweep/points.h"

namespace hazegen {

/// A sweep's jobs. Each is made when it is asked for, so a million take no memory.
class JobList {
 public:
  /// `sweep` outlives the list. Throws UsageError.
  explicit JobList(const Sweep& sweep);

  const Sweep& sweep() const { return sweep_; }
  /// Of the whole sweep, whatever the shard.
  std::int64_t size() const { return points_.size(); }
  SweepJob at(std::int64_t index) const { return job_at(points_.at(index), index); }
  ClipJob clip_of(const SweepJob& job) const {
    return {job.settings, job.outputs, sweep_.execution};
  }
  /// Visits the shard's jobs in order.
  void for_each_in_shard(const std::function<void(const SweepJob&)>& visit) const;

  const std::vector<SweepAxis>& axes() const { return axes_; }
  /// What the user should know of how the jobs were picked, if anything.
  const std::string& notice() const { return notice_; }
  /// Where the manifest and the gallery go.
  std::filesystem::path folder() const { return names_.front().folder(); }
  /// A file's name as seen from that folder, so that a sweep resumes from any working folder.
  std::string name_from_folder(const std::string& file) const;

 private:
  SweepJob job_at(const SweepPoint& point, std::int64_t index) const;

  const Sweep& sweep_;
  std::vector<SweepAxis> axes_;
  SweepPoints points_;
  std::vector<NameTemplate> names_;    ///< One for each row of kOutputTable.
  std::vector<Settings> with_preset_;  ///< One for each value of a varied preset.
  std::string notice_;
};

}  // namespace hazegen
