#include "files/output_files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen {

namespace fs = std::filesystem;

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return path == kStandardStream || fs::is_other(path, ignored);
}

fs::path destination_of(const std::string& path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  fs::path name = fs::absolute(path);
  for (int links = 0; links < kMostLinks; ++links) {
    // A missing folder ends the resolving of links, but "missing/../link" is a link again.
    fs::path resolved = fs::weakly_canonical(name, error);
    if (error) throw Error(cannot_write(path) + ": " + error.message());
    if (fs::is_symlink(resolved, error)) {
      resolved = resolved.parent_path() / fs::read_symlink(resolved);
    } else if (resolved == name) {
      return name;
    }
    name = resolved;
  }
  errno = ELOOP;
  throw_errno(cannot_write(path));
}

std::string already_exists(const std::string& path) {
  return quote(path) + " already exists; --overwrite replaces it";
}

OutputFiles::OutputFiles(bool overwrite, const std::stop_token& stop, Veto veto)
    : overwrite_(overwrite),
      veto_(std::move(veto)),
      stop_(stop),
      discard_on_stop_(stop, [this] { discard(); }) {}

// The name follows from the first file's, so that running a killed job again clears its remains.
OutputFiles::Staging OutputFiles::claim_staging(const fs::path& destination,
                                                const std::string& failure) {
  std::error_code error;
  fs::create_directories(destination.parent_path(), error);
  if (error) throw Error(failure + ": " + error.message());

  const size_t key = std::hash<std::string>{}(destination.filename()) + geteuid();
  const fs::path folder = destination.parent_path() / (".hazegen-" + std::to_string(key));
  const bool is_new = mkdir(folder.c_str(), S_IRWXU) == 0;
  if (!is_new && errno != EEXIST) throw_errno(failure);
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  struct stat status {};
  if (lock.get() < 0 || fstat(lock.get(), &status) != 0) throw_errno(failure);
  if (!is_new && status.st_uid != geteuid()) {
    throw Error(failure + ": " + quote(folder.native()) + " belongs to another user");
  }
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw Error(failure + ": another run is writing it");
  }
  for (const auto& left_over : fs::directory_iterator(folder)) fs::remove(left_over.path());
  return {folder, std::move(lock)};
}

fs::path OutputFiles::staged_path(const std::string& path) {
  if (stop_.stop_requested()) throw Cancelled();
  if (veto_) veto_(path);
  const fs::path destination = destination_of(path);
  if (fs::is_directory(destination)) throw Error(cannot_write(path) + ": it is a folder");
  if (fs::exists(destination)) {
    if (!overwrite_) throw Error(already_exists(path));
    if (access(destination.c_str(), W_OK) != 0) throw_errno(cannot_write(path));
  }
  const fs::path parent = destination.parent_path();
  if (!staging_by_folder_.contains(parent)) {
    staging_by_folder_.emplace(parent, claim_staging(destination, cannot_write(path)));
  }
  return staging_by_folder_.at(parent).folder / (destination.filename() += ".part");
}

void OutputFiles::prepare(const std::string& path) {
  if (is_stream(path)) return;
  const std::lock_guard lock(mutex_);
  staged_path(path);
}

File OutputFiles::create(const std::string& path) {
  if (is_stream(path)) return File::open_stream_to_write(path, stop_);
  const std::lock_guard lock(mutex_);
  File file = File::create(staged_path(path), path, stop_);
  // A private file stays private when it is replaced.
  struct stat replaced {};
  if (stat(path.c_str(), &replaced) == 0) fchmod(file.descriptor(), replaced.st_mode & ACCESSPERMS);
  return file;
}

void OutputFiles::for_each_staged(const std::function<void(const StagedFile&)>& visit) {
  const std::lock_guard lock(mutex_);
  if (stop_.stop_requested()) throw Cancelled();
  for (const auto& [parent, staging] : staging_by_folder_) {
    for (const auto& entry : fs::directory_iterator(staging.folder)) {
      visit({entry.path(), parent / entry.path().stem()});
    }
  }
}

std::vector<StagedFile> OutputFiles::staged() {
  std::vector<StagedFile> files;
  for_each_staged([&](const StagedFile& file) { files.push_back(file); });
  return files;
}

void OutputFiles::commit() {
  for_each_staged([](const StagedFile& file) {
    if (rename(file.temporary.c_str(), file.path.c_str()) != 0)
      throw_errno(cannot_write(file.path));
  });
}

void OutputFiles::discard() {
  const std::lock_guard lock(mutex_);
  std::error_code ignored;
  for (const auto& [parent, staging] : staging_by_folder_) fs::remove_all(staging.folder, ignored);
  staging_by_folder_.clear();
}

}  // namespace hazegen
