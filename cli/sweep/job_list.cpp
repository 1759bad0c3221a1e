#include "cli/sweep/job_list.h"

#include <sys/stat.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <unordered_map>

#include "api/settings_job.h"
#include "cli/shell_word.h"
#include "core/limits.h"
#include "core/text.h"
#include "media/file_pattern.h"
#include "media/output_files.h"

namespace hazegen::cli {
namespace {

Sweep read_sweep(const Arguments& arguments, const Settings& settings) {
  const auto count = arguments.whole_number("samples", 1, kMaxJobs);
  const auto seed =
      arguments.whole_number("sample-seed", 0, std::numeric_limits<std::uint32_t>::max());
  if (!count) return Sweep(arguments.all("vary"));
  const std::uint32_t chosen = seed.value_or(std::stoul(settings.get("seed")));
  return Sweep(arguments.all("vary"), Sampling{*count, chosen});
}

/// The files that a sweep reads and those that it would replace, known by device and inode.
class FileRoles {
 public:
  void add_read(const std::string& name) {
    if (name.empty() || !read_names_.insert(name).second) return;
    if (is_stream(name)) {
      throw UsageError("every job of a sweep reads its inputs, so " + quote(name) +
                       " must be a file and not a stream");
    }
    for (const std::string& file : expand_input(name)) add(file, read_);
  }

  void add_replaced(const std::string& file) { add(file, replaced_); }

  void check() const {
    for (const auto& [identity, file] : replaced_) {
      if (!read_.contains(identity)) continue;
      throw UsageError(quote(file) + " would replace " + quote(read_.at(identity)) +
                       ", which this sweep reads");
    }
  }

 private:
  using Files = std::map<std::pair<dev_t, ino_t>, std::string>;

  static void add(const std::string& file, Files& files) {
    struct stat status {};
    if (stat(file.c_str(), &status) == 0) files[{status.st_dev, status.st_ino}] = file;
  }

  std::set<std::string> read_names_;
  Files read_;
  Files replaced_;
};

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
  for (const Axis& axis : axes()) {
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
    labels.push_back(axes()[i].label(point[i]));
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

void JobList::check() const {
  const std::filesystem::path here = std::filesystem::current_path();
  std::unordered_map<std::string, std::int64_t> writers;
  FileRoles roles;
  for (std::int64_t index = 0; index < size(); ++index) {
    const Request request = at(index).request;
    try {
      const ClipJob job = make_clip_job(request.settings, request.outputs, request.execution);
      check_clip(job);
      for (const std::string& file : files_in_the_way(job)) roles.add_replaced(file);
      for (const ParamSpec& param : param_table()) {
        if (param.type == ParamType::kPath) roles.add_read(job.look.get(param));
      }
    } catch (const UsageError& error) {
      throw UsageError(quote(request.outputs.out) + ": " + error.what());
    }
    for (const OutputFlag& output : kOutputFlags) {
      const std::string& path = request.outputs.*output.path;
      if (path.empty()) continue;
      const auto [first, is_new] = writers.emplace((here / path).lexically_normal(), index);
      if (is_new) continue;
      throw UsageError("jobs " + std::to_string(first->second) + " and " + std::to_string(index) +
                       " would both write " + quote(path) + "; put each varied {NAME}, or " +
                       "{index}, in --" + std::string(output.name));
    }
  }
  roles.check();
}

std::vector<std::string> files_in_the_way(const ClipJob& job) {
  try {
    return existing_outputs(job);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace hazegen::cli
