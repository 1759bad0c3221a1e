#include "cli/console.h"
#include "cli/run.h"
#include "cli/signals.h"
#include "cli/sweep/checks.h"
#include "cli/sweep/runner.h"

namespace hazegen::cli {
namespace {

void print_commands(const JobList& jobs, const Shard& shard) {
  for (std::int64_t index = shard.index; index < jobs.size(); index += shard.count) {
    print(jobs.command(jobs.at(index)) + '\n');
  }
}

void record_plan(const JobList& jobs, const Plan& plan, Manifest& manifest) {
  for (const Json& entry : plan.corrections) manifest.record(entry);
  for (const Task& task : plan.tasks) {
    // An entry that describes other parameters' files stays until they are replaced.
    if (task.replaces && task.stamp.digest == 0) continue;
    manifest.record(manifest_entry(jobs, jobs.at(task.index), task));
  }
  manifest.publish(interruption());
}

}  // namespace

void run_sweep(const Arguments& arguments) {
  const JobList jobs(arguments);
  const Shard shard = parse_shard(arguments.last("shard").value_or("0/1"));
  check_jobs(jobs);
  if (arguments.has("dry-run")) return print_commands(jobs, shard);

  Manifest manifest(jobs.folder());
  const Plan plan = make_plan(jobs, shard, manifest);
  if (!jobs.common().outputs.overwrite) {
    confirm_overwrite(plan.foreign_files, ", not from a run with these parameters and inputs");
  }
  record_plan(jobs, plan, manifest);

  std::int64_t failures = 0;
  try {
    failures = SweepRunner(jobs, plan.tasks, manifest, interruption()).run();
  } catch (const Cancelled&) {
    manifest.publish_if_quick();
    throw;
  }
  if (!plan.tasks.empty()) manifest.publish(interruption());

  log_info("Rendered " + std::to_string(std::ssize(plan.tasks) - failures) + " and skipped " +
           std::to_string(plan.finished) + " finished; see " +
           quote((jobs.folder() / "index.html").string()));
  if (failures > 0) {
    throw Error(std::to_string(failures) + " of " + std::to_string(plan.tasks.size()) +
                " jobs failed");
  }
}

}  // namespace hazegen::cli
