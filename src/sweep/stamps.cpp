#include "sweep/stamps.h"

#include <sys/stat.h>

#include <algorithm>

#include "files/digest.h"
#include "files/file_pattern.h"
#include "hazegen/engine.h"

namespace hazegen {

void Stamp::add(const std::string& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return;
  const std::int64_t modified = status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec;
  digest += digest_of(std::to_string(status.st_size) + ' ' + std::to_string(modified));
  oldest = std::min(oldest, modified);
  newest = std::max(newest, modified);
}

bool Stamp::spans(const std::string& file) const {
  const Stamp one = stamp_files({file});
  return one.digest != 0 && one.oldest >= oldest && one.newest <= newest;
}

Stamp stamp_files(const std::vector<std::string>& files) {
  Stamp stamp;
  for (const std::string& file : files) stamp.add(file);
  return stamp;
}

std::uint64_t Fingerprinter::of(const SweepJob& job) {
  std::string text(version());
  for (const ParamSpec& param : param_table()) {
    const std::string value = job.settings.get(param.name);
    const bool is_input = param.type == ParamType::kPath && !value.empty();
    text += '\0' + (is_input ? std::to_string(of_input(value)) : value);
  }
  for (const OutputSpec& output : kOutputTable) {
    const std::string& path = job.outputs.*output.path;
    text += '\0' + (path.empty() ? path : jobs_.name_from_folder(path));
  }
  return digest_of(text);
}

std::uint64_t Fingerprinter::of_input(const std::string& name) {
  const auto [known, is_new] = inputs_.try_emplace(name);
  if (is_new) {
    std::string text;
    for (const std::string& file : expand_input(name)) {
      // With its folder: files unpacked from one archive can share a name, a size and a time.
      text += jobs_.name_from_folder(file) + '\0' + std::to_string(stamp_files({file}).digest);
    }
    known->second = digest_of(text);
  }
  return known->second;
}

}  // namespace hazegen
