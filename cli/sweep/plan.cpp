#include "cli/sweep/plan.h"

#include <algorithm>
#include <sstream>

#include "api/settings_job.h"
#include "cli/sweep/checks.h"

namespace hazegen::cli {
namespace {

// One string, since JSON tools round integers this large.
std::string resume_key(std::uint64_t fingerprint, const Stamp& stamp) {
  return std::to_string(fingerprint) + ' ' + std::to_string(stamp.digest) + ' ' +
         std::to_string(stamp.oldest) + ' ' + std::to_string(stamp.newest);
}

Stamp stamp_if_same_job(const Json& entry, std::uint64_t fingerprint) {
  if (!entry.contains("resume") || !entry["resume"].is_string()) return {};
  std::istringstream key(entry["resume"].get<std::string>());
  std::uint64_t earlier = 0;
  Stamp stamp;
  key >> earlier >> stamp.digest >> stamp.oldest >> stamp.newest;
  return key && earlier == fingerprint ? stamp : Stamp{};
}

Json varied_values(const JobList& jobs, const SweepJob& job) {
  Json varied;
  for (size_t i = 0; i < job.values.size(); ++i) {
    const SweepAxis& axis = jobs.axes()[i];
    varied[std::string(axis.name())] =
        axis.param() ? typed_value(*axis.param(), job.values[i]) : Json(job.values[i]);
  }
  return varied;
}

Json changed_parameters(const JobList& jobs, const Settings& settings) {
  static const std::vector<std::string> defaults = [] {
    std::vector<std::string> texts;
    for (const ParamSpec& param : param_table()) texts.push_back(input_default(param));
    return texts;
  }();
  Json changed = Json::object();
  for (size_t i = 0; i < defaults.size(); ++i) {
    const ParamSpec& param = param_table()[i];
    const std::string text = settings.get(param.name);
    if (text != defaults[i] || std::ranges::count(jobs.axes(), &param, &SweepAxis::param) > 0) {
      changed[std::string(param.name)] = typed_value(param, text);
    }
  }
  return changed;
}

}  // namespace

Plan make_plan(const JobList& jobs, const Shard& shard, const Manifest& manifest) {
  Plan plan{.foreign_files = manifest.foreign_files()};
  Fingerprinter fingerprinter(jobs.folder());
  for (std::int64_t index = shard.index; index < jobs.size(); index += shard.count) {
    const SweepJob sweep_job = jobs.at(index);
    const Request& request = sweep_job.request;
    const ClipJob job = make_clip_job(request.settings, request.outputs, request.execution);
    Json entry = manifest.earlier_entry(name_from(jobs.folder(), job.outputs.out));
    const std::uint64_t fingerprint = fingerprinter.of(job);
    const Stamp stamp = stamp_if_same_job(entry, fingerprint);
    const std::vector<std::string> existing = files_in_the_way(job);
    const Comparison comparison = compare_with_stamp(existing, stamp);
    if (comparison.complete) {
      ++plan.finished;
      const Json correction{
          {"index", index}, {"status", "done"}, {"varied", varied_values(jobs, sweep_job)}};
      const Json earlier = entry;
      entry.update(correction);
      if (entry != earlier) plan.corrections.push_back(std::move(entry));
    } else {
      plan.tasks.push_back({index, fingerprint, stamp, !existing.empty()});
      std::ranges::copy(comparison.foreign, std::back_inserter(plan.foreign_files));
    }
  }
  return plan;
}

Json manifest_entry(const JobList& jobs, const SweepJob& job, const Task& task) {
  Json entry{{"index", job.index},
             {"file", name_from(jobs.folder(), job.request.outputs.out)},
             {"status", "pending"},
             {"seconds", nullptr},
             {"varied", varied_values(jobs, job)},
             {"parameters", changed_parameters(jobs, job.request.settings)},
             {"command", jobs.command(job)},
             {"resume", resume_key(task.fingerprint, task.stamp)}};
  for (const OutputFlag& output : std::span(kOutputFlags).subspan(1)) {
    const std::string& path = job.request.outputs.*output.path;
    if (!path.empty()) entry[std::string(output.name)] = name_from(jobs.folder(), path);
  }
  return entry;
}

}  // namespace hazegen::cli
