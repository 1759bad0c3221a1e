#include "cli/sweep/checks.h"

#include <sys/stat.h>

#include <map>
#include <set>
#include <unordered_map>

#include "api/settings_job.h"
#include "files/file_pattern.h"
#include "files/output_files.h"
#include "hazegen/text.h"

namespace hazegen::cli {
namespace {

/// The files that a sweep reads and those that it would replace, known by device and inode.
class FileRoles {
 public:
  void add_read(const std::string& name) {
    if (name.empty() || !read_names_.insert(name).second) return;
    if (is_stream(name)) {
      throw UsageError("every job of a sweep reads its inputs, so " + quote(name) +
                       " must be a file and not a stream");
    }
    const std::vector<std::string> files = expand_input(name);
    if (files.empty() || !std::filesystem::exists(files.front())) missing_.insert(name);
    for (const std::string& file : files) add(file, read_);
  }

  void add_replaced(const std::string& file) { add(file, replaced_); }

  void check() const {
    for (const auto& [identity, file] : replaced_) {
      if (!read_.contains(identity)) continue;
      throw UsageError(quote(file) + " would replace " + quote(read_.at(identity)) +
                       ", which this sweep reads");
    }
    if (!missing_.empty()) {
      throw UsageError("this sweep reads " + quote(*missing_.begin()) + ", which does not exist");
    }
  }

 private:
  using Files = std::map<std::pair<dev_t, ino_t>, std::string>;

  static void add(const std::string& file, Files& files) {
    struct stat status {};
    if (stat(file.c_str(), &status) == 0) files[{status.st_dev, status.st_ino}] = file;
  }

  std::set<std::string> read_names_;
  std::set<std::string> missing_;
  Files read_;
  Files replaced_;
};

}  // namespace

void check_jobs(const JobList& jobs) {
  const std::filesystem::path here = std::filesystem::current_path();
  std::unordered_map<std::string, std::int64_t> writers;
  FileRoles roles;
  for (std::int64_t index = 0; index < jobs.size(); ++index) {
    const Request request = jobs.at(index).request;
    try {
      const ClipJob job = make_clip_job(request.settings, request.outputs, request.execution);
      check_clip(job);
      for (const std::string& file : files_in_the_way(job)) roles.add_replaced(file);
      for (const ParamSpec& param : param_table()) {
        if (param.type == ParamType::kPath) roles.add_read(job.settings.get(param.name));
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
