#include "cli/sweep/stamps.h"

#include <sys/stat.h>

#include <algorithm>
#include <limits>

#include "cli/commands.h"
#include "files/file_pattern.h"
#include "hazegen/hazegen.h"

namespace hazegen::cli {
namespace {

// FNV-1a, since digests are kept on disk and std::hash may differ between builds.
std::uint64_t digest_of(std::string_view text) {
  std::uint64_t digest = 0xcbf29ce484222325;
  for (const char letter : text) {
    digest = (digest ^ static_cast<std::uint8_t>(letter)) * 0x100000001b3;
  }
  return digest;
}

Stamp stamp_file(const std::string& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return {};
  const std::int64_t modified = status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec;
  return {digest_of(std::to_string(status.st_size) + ' ' + std::to_string(modified)), modified,
          modified};
}

}  // namespace

Stamp stamp_files(const std::vector<StagedFile>& files) {
  Stamp all{.oldest = std::numeric_limits<std::int64_t>::max()};
  for (const StagedFile& file : files) {
    const Stamp one = stamp_file(file.temporary);
    all.digest += one.digest;
    all.oldest = std::min(all.oldest, one.oldest);
    all.newest = std::max(all.newest, one.newest);
  }
  return all;
}

Comparison compare_with_stamp(const std::vector<std::string>& files, const Stamp& stamp) {
  Comparison comparison;
  std::uint64_t digest = 0;
  for (const std::string& file : files) {
    const Stamp one = stamp_file(file);
    if (one.oldest >= stamp.oldest && one.newest <= stamp.newest) {
      digest += one.digest;
    } else {
      comparison.foreign.push_back(file);
    }
  }
  comparison.complete = digest != 0 && digest == stamp.digest;
  return comparison;
}

std::uint64_t Fingerprinter::of(const ClipJob& job) {
  std::string text(version());
  for (const ParamSpec& param : param_table()) {
    const std::string value = job.settings.get(param.name);
    const bool is_input = param.type == ParamType::kPath && !value.empty();
    text += '\0' + (is_input ? std::to_string(of_input(value)) : value);
  }
  for (const OutputFlag& output : kOutputFlags) {
    const std::string& path = job.outputs.*output.path;
    text += '\0' + (path.empty() ? path : name_from(folder_, path));
  }
  return digest_of(text);
}

std::uint64_t Fingerprinter::of_input(const std::string& name) {
  const auto [known, is_new] = inputs_.try_emplace(name);
  if (is_new) {
    std::string text;
    for (const std::string& file : expand_input(name)) {
      // With its folder: files unpacked from one archive can share a name, a size and a time.
      text += name_from(folder_, file) + '\0' + std::to_string(stamp_file(file).digest);
    }
    known->second = digest_of(text);
  }
  return known->second;
}

std::string name_from(const std::filesystem::path& folder, const std::string& file) {
  using std::filesystem::absolute;
  return absolute(file).lexically_normal().lexically_relative(absolute(folder).lexically_normal());
}

}  // namespace hazegen::cli
