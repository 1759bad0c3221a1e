#include "sweep/varied_files.h"

#include <glob.h>

#include <filesystem>
#include <memory>
#include <set>

#include "files/file_pattern.h"
#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

/// What cameras, editors and data sets keep beside their pictures.
bool is_sidecar(const std::string& file) {
  static const std::set<std::string> extensions{"aae", "csv", "db",  "html", "ini", "json",
                                                "md",  "srt", "txt", "xml",  "xmp"};
  const std::string name = std::filesystem::path(file).filename();
  return extensions.contains(extension_of(file)) || name == "README" || name == "LICENSE";
}

}  // namespace

std::vector<std::string> find_files(const std::string& pattern) {
  const std::string name = expand_home(pattern);
  if (name.find_first_of("*?[") == std::string::npos || FilePattern::parse(name) ||
      std::filesystem::exists(name)) {
    return {name};
  }
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, globfree);
  glob(name.c_str(), GLOB_MARK, nullptr, &found);  // On failure, it finds none.
  std::vector<std::string> files(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  std::erase_if(files, [&](const auto& file) {
    return file.ends_with('/') != name.ends_with('/') || is_sidecar(file);
  });
  if (files.empty()) throw UsageError("--vary finds no file that matches " + quote(pattern));
  return files;
}

std::string file_label(const std::string& file) {
  const std::filesystem::path path(file);
  if (std::filesystem::is_directory(path)) {
    return (path / "").lexically_normal().parent_path().filename();
  }
  const auto sequence = FilePattern::parse(file);
  if (!sequence || std::filesystem::exists(path)) return path.stem();
  std::string stem = sequence->prefix();
  stem.erase(stem.find_last_not_of("%_-. ") + 1);
  const std::string folder = path.lexically_normal().parent_path().filename();
  return folder + (folder.empty() || stem.empty() ? "" : "_") + stem;
}

}  // namespace hazegen
