#include "files/uncached_writer.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace hazegen {

void UncachedWriter::write(const void* bytes, size_t count) {
  std::string_view rest(static_cast<const char*>(bytes), count);
  while (!rest.empty()) {
    const size_t taken = rest.copy(&buffer_->bytes[used_], buffer_->bytes.size() - used_);
    rest.remove_prefix(taken);
    used_ += taken;
    if (used_ == buffer_->bytes.size()) write_full_buffer();
  }
}

void UncachedWriter::write_full_buffer() {
  const int descriptor = file_.descriptor();
  const int flags = fcntl(descriptor, F_GETFL);
  size_t written = 0;
  // On a pipe the flag means something else. A file system may refuse it, or the write with EINVAL.
  if (file_.seekable() && fcntl(descriptor, F_SETFL, flags | O_DIRECT) == 0) {
    const ssize_t status = ::write(descriptor, buffer_->bytes.data(), used_);
    if (status < 0 && errno != EINVAL && errno != EINTR) throw_errno(file_.failure());
    if (fcntl(descriptor, F_SETFL, flags) != 0) throw_errno(file_.failure());
    written = std::max<ssize_t>(status, 0);
  }
  file_.write(buffer_->bytes.data() + written, std::exchange(used_, 0) - written);
}

void UncachedWriter::finish() { file_.write(buffer_->bytes.data(), std::exchange(used_, 0)); }

}  // namespace hazegen
