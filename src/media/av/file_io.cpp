#include "media/av/file_io.h"

#include <algorithm>
#include <utility>

namespace hazegen::av {

template <class Operation>
std::int64_t FileIo::attempt(void* self, const Operation& operation) {
  FileIo& io = *static_cast<FileIo*>(self);
  if (io.failure_) return AVERROR_EXIT;
  try {
    return operation(io);
  } catch (...) {  // No exception may pass through FFmpeg's C frames.
    io.failure_ = std::current_exception();
    return AVERROR_EXIT;
  }
}

void FileIo::keep_from(std::int64_t offset) {
  if (!kept_) kept_.emplace(head_.begin(), head_.end());
  kept_->erase(kept_->begin(),
               kept_->end() - std::clamp<std::int64_t>(position_ - offset, 0, std::ssize(*kept_)));
}

std::string FileIo::read_at(std::int64_t offset, size_t count) const {
  if (file_.seekable()) return file_.read_at(offset, count);
  const std::int64_t behind = position_ - offset;
  if (kept_ && behind >= 0 && behind <= std::ssize(*kept_)) {
    const auto first = kept_->end() - behind;
    return {first, first + std::min(behind, static_cast<std::int64_t>(count))};
  }
  return head_.substr(std::min<size_t>(offset, head_.size()), count);
}

void FileIo::apply_overlays(std::uint8_t* bytes, std::int64_t count) const {
  auto overlay = overlays_.upper_bound(position_);
  if (overlay != overlays_.begin()) --overlay;
  for (; overlay != overlays_.end() && overlay->first < position_ + count; ++overlay) {
    for (std::int64_t at = overlay->first - position_; const char byte : overlay->second) {
      if (at >= 0 && at < count) bytes[at] = byte;
      ++at;
    }
  }
}

int FileIo::read(void* self, std::uint8_t* bytes, int count) {
  return static_cast<int>(attempt(self, [&](FileIo& io) -> std::int64_t {
    const size_t head_bytes = io.file_.seekable() ? 256 : 1 << 20;
    const size_t got = io.file_.read(bytes, count);
    io.head_.append(bytes, bytes + std::min(got, head_bytes - io.head_.size()));
    if (got == 0) return AVERROR_EOF;
    const auto length = static_cast<std::int64_t>(got);
    io.apply_overlays(bytes, length);
    io.position_ += length;
    if (io.kept_) {
      constexpr std::int64_t kMostKept = 1 << 28;  // More than any frame.
      io.kept_->insert(io.kept_->end(), bytes, bytes + got);
      io.keep_from(io.position_ - kMostKept);
    }
    return length;
  }));
}

// `Byte` is const from FFmpeg 7.
template <class Byte>
int FileIo::write(void* self, Byte* bytes, int count) {
  return static_cast<int>(attempt(self, [&](FileIo& io) {
    io.file_.write(bytes, count);
    return count;
  }));
}

std::int64_t FileIo::seek(void* self, std::int64_t offset, int whence) {
  return attempt(self, [&](FileIo& io) -> std::int64_t {
    if (whence == AVSEEK_SIZE) return io.file_.size();
    if (!io.file_.seek(offset)) return AVERROR(EINVAL);
    return io.position_ = offset;
  });
}

FileIo::FileIo(File file, Mode mode) : file_(std::move(file)) {
  constexpr int kBufferBytes = 1 << 16;
  auto* const buffer = static_cast<std::uint8_t*>(allocated(av_malloc(kBufferBytes)));
  context_ = allocated(avio_alloc_context(buffer, kBufferBytes, mode == Mode::kWrite ? 1 : 0, this,
                                          mode == Mode::kRead ? read : nullptr, write,
                                          file_.seekable() ? seek : nullptr));
}

FileIo::~FileIo() {
  av_free(context_->buffer);
  avio_context_free(&context_);
}

void FileIo::rethrow() const {
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace hazegen::av
