#include "cli/sweep/job_list.h"

#include <limits>

#include "cli/shell_word.h"
#include "cli/sweep/varied_files.h"
#include "files/output_files.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen::cli {
namespace {

Sweep read_sweep(const Arguments& arguments, const Settings& settings) {
  const auto count = arguments.whole_number("samples", 1, kMaxJobs);
  const auto seed =
      arguments.whole_number("sample-seed", 0, std::numeric_limits<std::uint32_t>::max());
  if (seed && !count) throw UsageError("--sample-seed needs --samples");
  std::optional<Sampling> sampling;
  if (count)
    sampling = {*count,
                static_cast<std::uint32_t>(seed.value_or(std::stoll(settings.get("seed"))))};
  return Sweep(arguments.all("vary"), sampling, find_files);
}

}  // namespace

JobList::JobList(const Arguments& arguments)
    : arguments_(arguments),
      common_(read_request(arguments)),
      sweep_(read_sweep(arguments, common_.settings)) {
  if (common_.outputs.out.empty()) {
    throw UsageError("a sweep needs --out, as in --out 'out/{" + std::string(axes()[0].name()) +
                     "}.mp4'");
  }
  std::vector<std::string_view> places;
  for (const SweepAxis& axis : axes()) {
    places.push_back(axis.name());
    for (std::uint64_t i = 0; !axis.param() && i < axis.size(); ++i) {
      with_preset_.emplace_back(common_.settings).add_preset(axis.value(i));
    }
  }
  places.emplace_back("index");
  for (const OutputFlag& output : kOutputFlags) {
    const std::string& name = common_.outputs.*output.path;
    if (is_stream(name)) {
      throw UsageError("a sweep writes files, so --" + std::string(output.name) + " cannot be " +
                       quote(name));
    }
    names_.emplace_back(name, places);
  }
}

SweepJob JobList::at(std::int64_t index) const {
  const Sweep::Point point = sweep_.point(index);
  SweepJob job{.index = index, .request = common_};
  std::vector<std::string> labels;
  for (size_t i = 0; i < point.size(); ++i) {
    job.values.push_back(axes()[i].value(point[i]));
    labels.push_back(axes()[i].takes_files() ? file_label(job.values[i]) : job.values[i]);
    if (!axes()[i].param()) job.request.settings = with_preset_[point[i]];
  }
  for (size_t i = 0; i < point.size(); ++i) {
    if (axes()[i].param()) job.request.settings.set(axes()[i].name(), job.values[i]);
  }
  labels.push_back(std::to_string(index));
  for (size_t i = 0; i < names_.size(); ++i) {
    job.request.outputs.*kOutputFlags[i].path = names_[i].fill(labels);
  }
  return job;
}

std::string JobList::command(const SweepJob& job) const {
  std::string line = shell_word(arguments_.program());
  const auto add = [&](std::string_view name, const std::string& value) {
    const bool is_switch = name != "preset" && (value == "true" || value == "false");
    const bool needs_equals = is_switch || (value.starts_with('-') && !parse_number(value));
    line += " --" + std::string(name) + (needs_equals ? '=' : ' ') + shell_word(value);
  };
  for (const auto& [flag, value] : arguments_.given()) {
    if (flag->group == "Sweep" || (flag->group == "Output" && !flag->value.empty())) continue;
    if (flag->value.empty() && !flag->param) {
      line += " --" + std::string(flag->name);
    } else {
      add(flag->name, value);
    }
  }
  for (size_t i = 0; i < job.values.size(); ++i) add(axes()[i].name(), job.values[i]);
  for (const OutputFlag& output : kOutputFlags) {
    const std::string& path = job.request.outputs.*output.path;
    if (!path.empty()) add(output.name, path);
  }
  return line;
}

}  // namespace hazegen::cli
