#include "files/file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <filesystem>
#include <system_error>

#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

constexpr int kStopCheckMilliseconds = 20;

bool should_retry() { return errno == EINTR || errno == EAGAIN; }

}  // namespace

std::string cannot_read(const std::string& name) {
  return "cannot read " + (name == kStandardStream ? "standard input" : quote(name));
}

std::string cannot_write(const std::string& name) {
  return "cannot write " + (name == kStandardStream ? "standard output" : quote(name));
}

void throw_errno(const std::string& failure) {
  throw Error(failure + ": " + std::generic_category().message(errno));
}

void wait_to_retry(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
  poll(nullptr, 0, kStopCheckMilliseconds);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

File::File(int descriptor, std::string path, std::string failure, std::stop_token stop)
    : descriptor_(descriptor),
      path_(std::move(path)),
      failure_(std::move(failure)),
      stop_(std::move(stop)) {
  struct stat status {};
  if (descriptor < 0 || fstat(descriptor, &status) != 0) throw_errno(failure_);
  seekable_ = S_ISREG(status.st_mode) && path_ != kStandardStream;
#ifdef F_SETPIPE_SZ
  // A frame is megabytes, and a pipe's usual 64 kB wakes each end dozens of times for it.
  if (S_ISFIFO(status.st_mode)) fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
}

File File::open_to_read(const std::string& path, const std::stop_token& stop) {
  const int descriptor = path == kStandardStream
                             ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                             : open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  return {descriptor, path, cannot_read(path), stop};
}

File File::open_stream_to_write(const std::string& path, const std::stop_token& stop) {
  for (;; wait_to_retry(stop)) {
    const int descriptor = path == kStandardStream
                               ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                               : open(path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    const bool awaits_reader = descriptor < 0 && errno == ENXIO && std::filesystem::is_fifo(path);
    if (!awaits_reader) return {descriptor, path, cannot_write(path), stop};
  }
}

File File::create(const std::string& path, const std::string& name, const std::stop_token& stop) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0 && errno == EEXIST) {
    throw Error(cannot_write(name) + ": another output of this run is the same file");
  }
  return {descriptor, path, cannot_write(name), stop};
}

void File::wait_until_ready(short event) const {
  pollfd request{.fd = descriptor(), .events = event};
  while (!stop_.stop_requested()) {
    if (seekable_ || poll(&request, 1, kStopCheckMilliseconds) > 0) return;
  }
  throw Cancelled();
}

size_t File::read(std::uint8_t* bytes, size_t count) {
  for (;;) {
    wait_until_ready(POLLIN);
    const ssize_t got = ::read(descriptor(), bytes, count);
    if (got >= 0) return got;
    if (!should_retry()) throw_errno(failure_);
  }
}

std::string File::read_at(std::int64_t offset, size_t count) const {
  std::string bytes(count, '\0');
  // One call reads at most 2 GiB, and an uncompressed picture can be larger.
  ssize_t done = 0;
  while (done < std::ssize(bytes)) {
    const ssize_t got = pread(descriptor(), &bytes[done], count - done, offset + done);
    if (got < 0) throw_errno(failure_);
    if (got == 0) break;
    done += got;
  }
  bytes.resize(done);
  return bytes;
}

void File::write(const void* bytes, size_t count) {
  iovec piece{const_cast<void*>(bytes), count};
  write({&piece, 1});
}

void File::write(std::span<iovec> pieces) {
  while (!pieces.empty()) {
    wait_until_ready(POLLOUT);
    const auto batch = static_cast<int>(std::min<size_t>(pieces.size(), IOV_MAX));
    const ssize_t status = writev(descriptor(), pieces.data(), batch);
    if (status < 0 && !should_retry()) throw_errno(failure_);
    size_t written = std::max<ssize_t>(status, 0);
    while (!pieces.empty() && written >= pieces.front().iov_len) {
      written -= pieces.front().iov_len;
      pieces = pieces.subspan(1);
    }
    if (pieces.empty()) return;
    pieces.front().iov_base = static_cast<char*>(pieces.front().iov_base) + written;
    pieces.front().iov_len -= written;
  }
}

void File::close() {
  // The disk then works while later frames render, and the sync before the rename finds little
  // left.
  if (seekable_) sync_file_range(descriptor(), 0, 0, SYNC_FILE_RANGE_WRITE);
  if (::close(descriptor_.release()) != 0) throw_errno(failure_);
}

bool File::seek(std::int64_t offset) const { return lseek(descriptor(), offset, SEEK_SET) >= 0; }

std::int64_t File::size() const {
  struct stat status {};
  if (fstat(descriptor(), &status) != 0) throw_errno(failure_);
  return status.st_size;
}

void make_folders(const std::string& folder, const std::string& failure) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw Error(failure + ": " + error.message());
}

}  // namespace hazegen
