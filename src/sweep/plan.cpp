#include "sweep/plan.h"

#include <algorithm>

#include "sweep/checks.h"

namespace hazegen {

bool is_own(const std::string& file, std::uint64_t fingerprint, const Receipt& receipt) {
  return receipt.fingerprint == fingerprint && receipt.stamp.spans(file);
}

bool is_finished(std::uint64_t fingerprint, const Receipt& receipt,
                 const std::vector<std::string>& files) {
  Stamp own;
  for (const std::string& file : files) {
    if (is_own(file, fingerprint, receipt)) own.add(file);
  }
  return own.digest != 0 && own.digest == receipt.stamp.digest;
}

Plan make_plan(const JobList& jobs, Manifest& manifest) {
  const bool overwrite = jobs.sweep().outputs.overwrite;
  Plan plan;
  if (!overwrite) plan.foreign_files = manifest.foreign_files();
  Fingerprinter fingerprinter(jobs);
  jobs.for_each_in_shard([&](const SweepJob& job) {
    std::vector<std::string> files = files_in_the_way(jobs.clip_of(job));
    // A sweep that is running records its files before they appear, so look at them first.
    if (!files.empty()) manifest.refresh();
    const Json entry = manifest.entry_for(jobs.name_from_folder(job.outputs.out));
    Task task{job.index, fingerprinter.of(job), receipt_in(entry)};
    if (is_finished(task.fingerprint, task.earlier, files)) {
      ++plan.finished;
      return manifest.propose(finished_entry(jobs, job, entry));
    }
    // An entry that describes other parameters' files stays until they are replaced.
    if (files.empty() || task.earlier.fingerprint == task.fingerprint) {
      manifest.propose(make_entry(jobs, job, task.earlier));
    }
    task.digest_of_files = stamp_files(files).digest;
    if (!overwrite) {
      std::ranges::copy_if(files, std::back_inserter(plan.foreign_files), [&](const auto& file) {
        return !is_own(file, task.fingerprint, task.earlier);
      });
      task.replaceable = std::move(files);
    }
    plan.tasks.push_back(std::move(task));
  });
  return plan;
}

}  // namespace hazegen
