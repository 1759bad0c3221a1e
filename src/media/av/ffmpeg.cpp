#include "media/av/ffmpeg.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "hazegen/error.h"
#include "hazegen/params.h"
#include "hazegen/text.h"

namespace hazegen::av {
namespace {

void record_complaint(void* /*source*/, int level, const char* format, va_list arguments) {
  if (level >= AV_LOG_INFO) return;
  std::array<char, 256> buffer{};
  std::vsnprintf(buffer.data(), buffer.size(), format, arguments);
  std::ranges::replace_if(
      buffer, [](char letter) { return letter > 0 && letter < ' '; }, ' ');
  std::string_view line = trim(buffer.data());
  if (line.ends_with('.')) line.remove_suffix(1);

  Complaints& so_far = complaints();
  if (level >= AV_LOG_WARNING) {
    so_far.warning = line;
  } else if (so_far.error.empty()) {
    so_far.error = line;
  }
}

/// FFmpeg's own texts for these are written for its developers.
std::string cause_of(int status) {
  switch (status) {
    case AVERROR_INVALIDDATA: return "the data is damaged, or not what its format requires";
    case AVERROR_EOF: return "the data ends too soon";
    case AVERROR(EAGAIN): return "out of memory, or past the limit on threads; try fewer --threads";
    case AVERROR(EINVAL):
    case AVERROR(ERANGE): return "FFmpeg does not accept its size, format or settings";
    case AVERROR(ENOSYS):
    case AVERROR_PATCHWELCOME:
    case AVERROR_EXPERIMENTAL: return "it needs a feature that this FFmpeg does not support";
    case AVERROR_BSF_NOT_FOUND:
    case AVERROR_DECODER_NOT_FOUND:
    case AVERROR_DEMUXER_NOT_FOUND:
    case AVERROR_ENCODER_NOT_FOUND:
    case AVERROR_FILTER_NOT_FOUND:
    case AVERROR_MUXER_NOT_FOUND:
    case AVERROR_OPTION_NOT_FOUND:
      return "this FFmpeg was built without a codec, filter or option that it needs";
    case AVERROR_EXTERNAL:
    case AVERROR_UNKNOWN: return "the codec's library refused its size, settings or data";
    case -1:  // Much of FFmpeg returns this for any failure, and means no EPERM.
      return "FFmpeg refused its data or settings";
    default:
      constexpr int kLastErrno = 4095;
      if (status >= -kLastErrno) return std::generic_category().message(AVUNERROR(status));
      return "FFmpeg failed with an internal error (" + std::to_string(status) + ")";
  }
}

}  // namespace

double usual_frame_seconds(const AVStream& stream) {
  for (const AVRational rate : {stream.avg_frame_rate, stream.r_frame_rate}) {
    if (rate.num > 0 && rate.den > 0) return av_q2d(av_inv_q(rate));
  }
  return kDefaultRate.time_of(1);
}

void capture_log() { av_log_set_callback(record_complaint); }

Complaints& complaints() {
  thread_local Complaints of_this_thread;
  return of_this_thread;
}

// Codec libraries and some decoders return one code for every failure, but malloc has set errno.
// libvpx loses that too.
bool is_out_of_memory(int status) {
  return status == AVERROR(ENOMEM) || errno == ENOMEM ||
         complaints().error.ends_with("Memory allocation error");
}

int check(int status, std::string_view failure) {
  const bool lacks_memory = status < 0 && is_out_of_memory(status);
  complaints() = {};
  errno = 0;
  if (lacks_memory) throw std::bad_alloc();
  if (status < 0) throw Error(std::string(failure) + ": " + cause_of(status));
  return status;
}

bool received(int status, std::string_view failure) {
  if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) return false;
  check(status, failure);
  return true;
}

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
