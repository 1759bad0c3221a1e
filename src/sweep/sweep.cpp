#include "hazegen/sweep.h"

#include <set>

#include "files/output_files.h"
#include "sweep/runner.h"

namespace hazegen {
namespace {

void ask_to_replace(std::vector<std::string> files, const Sweep& sweep,
                    const SweepControl& control) {
  const std::vector<std::string>& replaceable = sweep.outputs.replaceable;
  const std::set<std::string_view> allowed(replaceable.begin(), replaceable.end());
  std::erase_if(files, [&](const std::string& file) { return allowed.contains(file); });
  if (files.empty() || (control.may_replace && control.may_replace(files))) return;
  throw UsageError(already_exists(files.front()));
}

SweepReport plan_and_render(const Sweep& sweep, const SweepControl& control) {
  const JobList jobs(sweep);
  const FileSet inputs = check_jobs(jobs);
  if (control.on_notice && !jobs.notice().empty()) control.on_notice(jobs.notice());
  Manifest manifest(jobs.folder());
  Plan plan = make_plan(jobs, manifest);
  ask_to_replace(std::move(plan.foreign_files), sweep, control);
  manifest.publish(control.stop);

  SweepReport report;
  if (!plan.tasks.empty()) {
    try {
      report = SweepRunner({jobs, inputs, manifest}, std::move(plan.tasks), control).run();
    } catch (const Cancelled&) {
      manifest.publish_if_quick();
      throw;
    }
    manifest.publish(control.stop);
  }
  report.skipped += plan.finished;
  report.gallery = manifest.gallery();
  return report;
}

}  // namespace

SweepReport render_sweep(const Sweep& sweep, const SweepControl& control) {
  try {
    return plan_and_render(sweep, control);
  } catch (...) {
    rethrow_as_error(control.stop);
  }
}

void for_each_job(const Sweep& sweep, const std::function<void(const SweepJob&)>& visit) {
  const JobList jobs(sweep);
  check_jobs(jobs);
  jobs.for_each_in_shard(visit);
}

}  // namespace hazegen
