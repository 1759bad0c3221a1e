#include "sweep/checks.h"

#include <sys/stat.h>

#include <set>
#include <unordered_map>

#include "files/file_pattern.h"
#include "files/output_files.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

/// Gathers the files that a sweep reads and those that it would replace.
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
    for (const std::string& file : files) read_.add(file);
  }

  void add_replaced(const std::string& file) { replaced_.push_back(file); }

  FileSet checked_inputs() && {
    for (const std::string& file : replaced_) {
      if (const std::string* const input = read_.find(file)) {
        throw UsageError(quote(file) + " would replace " + quote(*input) +
                         ", which this sweep reads");
      }
    }
    if (!missing_.empty()) {
      throw UsageError("this sweep reads " + quote(*missing_.begin()) + ", which does not exist");
    }
    return std::move(read_);
  }

 private:
  std::set<std::string> read_names_;
  std::set<std::string> missing_;
  FileSet read_;
  std::vector<std::string> replaced_;
};

}  // namespace

void FileSet::add(const std::string& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) == 0) names_[{status.st_dev, status.st_ino}] = file;
}

const std::string* FileSet::find(const std::string& file) const {
  struct stat status {};
  if (names_.empty() || stat(file.c_str(), &status) != 0) return nullptr;
  const auto found = names_.find({status.st_dev, status.st_ino});
  return found == names_.end() ? nullptr : &found->second;
}

FileSet check_jobs(const JobList& jobs) {
  const std::filesystem::path here = std::filesystem::current_path();
  std::unordered_map<std::string, std::int64_t> writers;
  FileRoles roles;
  for (std::int64_t index = 0; index < jobs.size(); ++index) {
    const ClipJob job = jobs.clip_of(jobs.at(index));
    try {
      check_clip(job);
      for (const std::string& file : files_in_the_way(job)) roles.add_replaced(file);
      for (const ParamSpec& param : param_table()) {
        if (param.type == ParamType::kPath) roles.add_read(job.settings.get(param.name));
      }
    } catch (const UsageError& error) {
      throw UsageError(quote(job.outputs.out) + ": " + error.what());
    }
    for (const OutputSpec& output : kOutputTable) {
      const std::string& path = job.outputs.*output.path;
      if (path.empty()) continue;
      const auto [first, is_new] = writers.emplace((here / path).lexically_normal(), index);
      if (is_new) continue;
      throw UsageError("jobs " + std::to_string(first->second) + " and " + std::to_string(index) +
                       " would both write " + quote(path) + "; put each varied {NAME}, or " +
                       "{index}, in --" + std::string(output.name));
    }
  }
  return std::move(roles).checked_inputs();
}

std::vector<std::string> files_in_the_way(const ClipJob& job) {
  try {
    return existing_outputs(job);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace hazegen
