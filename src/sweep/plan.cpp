#include "sweep/plan.h"

#include <algorithm>
#include <set>

#include "sweep/checks.h"

namespace hazegen {

JobFiles classify_files(const SweepJob& job, const Task& task,
                        const std::vector<std::string>& in_the_way) {
  const Receipt& receipt = task.earlier;
  if (receipt.fingerprint != task.fingerprint) return {.foreign = in_the_way};

  // Which frames a video gives is only an estimate until it has been read.
  std::set<std::string> files(in_the_way.begin(), in_the_way.end());
  for_each_frame(job.outputs, receipt, [&](std::int64_t /*number*/, const std::string& file) {
    if (!files.contains(file) && std::filesystem::exists(file)) files.insert(file);
  });
  JobFiles classified;
  for (const std::string& file : files) {
    (receipt.stamp.spans(file) ? classified.own : classified.foreign).push_back(file);
  }
  classified.are_finished =
      !classified.own.empty() && stamp_files(classified.own).digest == receipt.stamp.digest;
  return classified;
}

Plan make_plan(const JobList& jobs, Manifest& manifest) {
  const bool overwrite = jobs.sweep().outputs.overwrite;
  Plan plan;
  if (!overwrite) plan.foreign_files = manifest.foreign_files();
  Fingerprinter fingerprinter(jobs);
  jobs.for_each_in_shard([&](const SweepJob& job) {
    const std::vector<std::string> files = files_in_the_way(jobs.clip_of(job));
    // A sweep that is running records its files before they appear, so look at them first.
    if (!files.empty()) manifest.refresh();
    const Json entry = manifest.entry_for(jobs.name_from_folder(job.outputs.out));
    Task task{job.index, fingerprinter.of(job), receipt_in(entry)};
    JobFiles classified = classify_files(job, task, files);
    if (classified.are_finished) {
      ++plan.finished;
      return manifest.propose(finished_entry(jobs, job, entry));
    }
    // An entry that describes other parameters' files stays until they are replaced.
    if (files.empty() || task.earlier.fingerprint == task.fingerprint) {
      manifest.propose(make_entry(jobs, job, task.earlier));
    }
    task.digest_of_files = stamp_files(files).digest;
    if (!overwrite) {
      task.replaceable = std::move(classified.own);
      std::ranges::copy(classified.foreign, std::back_inserter(task.replaceable));
      std::ranges::copy(classified.foreign, std::back_inserter(plan.foreign_files));
    }
    plan.tasks.push_back(std::move(task));
  });
  return plan;
}

}  // namespace hazegen
