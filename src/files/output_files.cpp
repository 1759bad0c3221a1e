#include "files/output_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "files/digest.h"
#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen {

namespace fs = std::filesystem;

namespace {

/// The name follows from the first file's, whose lock the caller holds. So whatever is in the
/// folder was left by a killed run, and running that again clears it.
fs::path make_staging_folder(const fs::path& first_file, const std::string& failure) {
  const std::uint64_t key = digest_of(first_file.filename().native()) + geteuid();
  fs::path folder = first_file.parent_path() / (".hazegen-" + std::to_string(key));
  if (mkdir(folder.c_str(), S_IRWXU) == 0) return folder;
  struct stat status {};
  if (errno != EEXIST || lstat(folder.c_str(), &status) != 0) throw_errno(failure);
  if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid()) {
    throw Error(failure + ": " + quote(folder.native()) + " is not a folder of this user's");
  }
  for (const auto& left_over : fs::directory_iterator(folder)) fs::remove(left_over.path());
  return folder;
}

void sync_with(int (*sync)(int), const fs::path& path, const fs::path& destination) {
  const Descriptor opened(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  // EINVAL is a file system with nothing to sync.
  if (opened.get() < 0 || (sync(opened.get()) != 0 && errno != EINVAL)) {
    throw_errno(cannot_write(destination));
  }
}

/// Without this, a crash soon after a rename could leave an empty file in place of the old one.
void sync_staged_files(const fs::path& staging_folder) {
  // Each sync waits for the disk, so a sequence takes one of the whole file system. A few files do
  // not, since that would also wait for other programs' data.
  constexpr size_t kMostSyncedSingly = 32;
  const fs::path parent = staging_folder.parent_path();
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(staging_folder)) {
    if (files.size() == kMostSyncedSingly) return sync_with(syncfs, staging_folder, parent);
    files.push_back(entry.path());
  }
  for (const fs::path& file : files) sync_with(fdatasync, file, parent / file.stem());
}

/// As rename, but fails with EEXIST where that would replace a file.
int rename_to_new(const char* from, const char* to) {
  const int status = renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
  if (status == 0 || errno == EEXIST) return status;
  // NFS has no such rename, but a link is as exclusive.
  if (link(from, to) == 0) return unlink(from);
  return errno == EEXIST ? -1 : rename(from, to);
}

}  // namespace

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

OutputFiles::OutputFiles(bool overwrite, const std::stop_token& stop, Veto veto,
                         const std::vector<std::string>& replaceable)
    : overwrite_(overwrite),
      veto_(std::move(veto)),
      stop_(stop),
      discard_on_stop_(stop, [this] { discard(); }) {
  for (const std::string& path : replaceable) replaceable_.insert(destination_of(path));
}

bool OutputFiles::may_replace(const fs::path& destination) const {
  return overwrite_ || replaceable_.contains(destination);
}

void OutputFiles::check_destination(const fs::path& destination, const std::string& path) const {
  const fs::file_status status = fs::symlink_status(destination);
  if (!fs::exists(status)) return;
  if (fs::is_directory(status)) throw Error(cannot_write(path) + ": it is a folder");
  if (!may_replace(destination)) throw Error(already_exists(path));
  if (access(destination.c_str(), W_OK) != 0) throw_errno(cannot_write(path));
}

fs::path OutputFiles::staged_path(const std::string& path) {
  if (stop_.stop_requested()) throw Cancelled();
  if (veto_) veto_(path);
  const fs::path destination = destination_of(path);
  check_destination(destination, path);

  const std::string failure = cannot_write(path);
  const fs::path parent = destination.parent_path();
  if (!staging_by_folder_.contains(parent)) make_folders(parent, failure);
  Staging& staging = staging_by_folder_.try_emplace(parent, parent, failure, stop_).first->second;
  if (!staging.locks.try_lock(destination.filename().native())) {
    throw Error(failure + ": another run is writing it");
  }
  if (staging.folder.empty()) staging.folder = make_staging_folder(destination, failure);
  return staging.folder / (destination.filename() += ".part");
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

std::vector<fs::path> OutputFiles::staging_folders() const {
  std::vector<fs::path> folders;
  for (const auto& [parent, staging] : staging_by_folder_) {
    if (!staging.folder.empty()) folders.push_back(staging.folder);
  }
  return folders;
}

void OutputFiles::for_each_staged(const std::function<void(const StagedFile&)>& visit) {
  const std::lock_guard lock(mutex_);
  if (stop_.stop_requested()) throw Cancelled();
  for (const fs::path& folder : staging_folders()) {
    for (const auto& entry : fs::directory_iterator(folder)) {
      visit({entry.path(), folder.parent_path() / entry.path().stem()});
    }
  }
}

std::vector<StagedFile> OutputFiles::staged() {
  std::vector<StagedFile> files;
  for_each_staged([&](const StagedFile& file) { files.push_back(file); });
  return files;
}

void OutputFiles::commit() {
  {
    const std::lock_guard lock(mutex_);
    for (const fs::path& folder : staging_folders()) sync_staged_files(folder);
  }
  for_each_staged([&](const StagedFile& file) { check_destination(file.path, file.path); });
  for_each_staged([&](const StagedFile& file) {
    const auto move = may_replace(file.path) ? rename : rename_to_new;
    if (move(file.temporary.c_str(), file.path.c_str()) != 0) throw_errno(cannot_write(file.path));
  });
}

void OutputFiles::discard() {
  const std::lock_guard lock(mutex_);
  std::error_code ignored;
  for (const auto& [parent, staging] : staging_by_folder_) fs::remove_all(staging.folder, ignored);
  staging_by_folder_.clear();
}

}  // namespace hazegen
