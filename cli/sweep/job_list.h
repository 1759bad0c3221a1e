#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "cli/request.h"
#include "sweep/name_template.h"
#include "sweep/sweep.h"

namespace hazegen::cli {

struct SweepJob {
  std::int64_t index = 0;
  std::vector<std::string> values;  ///< One for each axis.
  Request request;
};

/// A sweep's jobs. Each is made when it is asked for, so a million take no room.
class JobList {
 public:
  /// Throws UsageError.
  explicit JobList(const Arguments& arguments);

  std::int64_t size() const { return sweep_.size(); }
  SweepJob at(std::int64_t index) const;
  const std::vector<SweepAxis>& axes() const { return sweep_.axes(); }
  /// What all the jobs share. Its outputs are the templates.
  const Request& common() const { return common_; }
  /// Where the manifest and the gallery go.
  std::filesystem::path folder() const { return names_.front().folder(); }

  /// The shell command that renders the job by itself.
  std::string command(const SweepJob& job) const;

 private:
  const Arguments& arguments_;
  Request common_;
  Sweep sweep_;
  std::vector<NameTemplate> names_;    ///< One for each of kOutputFlags.
  std::vector<Settings> with_preset_;  ///< One for each value of a varied preset.
};

}  // namespace hazegen::cli
