#include "files/name_locks.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>

#include "files/digest.h"
#include "files/file_pattern.h"

namespace hazegen {
namespace {

/// Each user of the lock file shares this byte, so whoever gets it alone may remove the file.
constexpr off_t kInUseByte = 0;

/// False if another holds the bytes. A `length` of 0 reaches to the end.
bool set_lock(const Descriptor& file, short kind, off_t offset, off_t length = 1) {
  struct flock range {};
  range.l_type = kind;
  range.l_start = offset;
  range.l_len = length;
  return fcntl(file.get(), F_OFD_SETLK, &range) == 0 || (errno != EAGAIN && errno != EACCES);
}

bool still_has_name(const Descriptor& file, const std::filesystem::path& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(file.get(), &opened) == 0 && opened.st_nlink > 0 &&
         lstat(path.c_str(), &named) == 0 && named.st_ino == opened.st_ino;
}

Descriptor open_lock_file(const std::filesystem::path& path, const std::string& failure,
                          const std::stop_token& stop) {
  constexpr int kFlags = O_RDWR | O_NOFOLLOW | O_CLOEXEC;
  for (;; wait_to_retry(stop)) {
    int number = open(path.c_str(), kFlags | O_CREAT | O_EXCL, DEFFILEMODE);
    if (number >= 0) {
      fchmod(number, DEFFILEMODE);  // It stays empty, and other users of the folder need it too.
    } else if (errno == EEXIST) {
      number = open(path.c_str(), kFlags);
      if (number < 0 && (errno == ENOENT || errno == ESTALE)) continue;
    }
    if (number < 0) throw_errno(failure);
    Descriptor file(number);
    if (set_lock(file, F_RDLCK, kInUseByte) && still_has_name(file, path)) return file;
  }
}

/// The kernel keeps a file's locks in a list, and merges neighbours. So the frames of a sequence
/// get neighbouring bytes: a name's last number of four or more digits is added to its digest.
off_t byte_for(std::string_view name) {
  constexpr size_t kShortestNumber = 4;
  std::string rest(name);
  std::uint32_t number = 0;
  for (size_t last = name.find_last_of(kDecimalDigits); last != std::string_view::npos;) {
    const size_t first = name.find_last_not_of(kDecimalDigits, last) + 1;
    const size_t digits = last + 1 - first;
    if (digits >= kShortestNumber &&
        std::from_chars(&name[first], &name[last] + 1, number).ec == std::errc{}) {
      rest.replace(first, digits, '/' + std::to_string(digits));
      break;
    }
    last = name.substr(0, first).find_last_of(kDecimalDigits);
  }
  return static_cast<off_t>(kInUseByte + 1 + (digest_of(rest) >> 2U) + number);
}

}  // namespace

NameLocks::NameLocks(const std::filesystem::path& folder, const std::string& failure,
                     const std::stop_token& stop)
    : path_(folder / ".hazegen-lock"), file_(open_lock_file(path_, failure, stop)) {}

NameLocks::~NameLocks() {
  // Unlocked first, or two that leave at once could each see the other and leave the file.
  set_lock(file_, F_UNLCK, 0, 0);
  if (set_lock(file_, F_WRLCK, kInUseByte) && still_has_name(file_, path_)) unlink(path_.c_str());
}

bool NameLocks::try_lock(std::string_view name) const {
  return set_lock(file_, F_WRLCK, byte_for(name));
}

}  // namespace hazegen
