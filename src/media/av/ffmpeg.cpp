#include "media/av/ffmpeg.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <mutex>
#include <utility>

#include "hazegen/error.h"
#include "hazegen/text.h"
#include "picture/picture_spec.h"

namespace hazegen::av {
namespace {

bool has_class(const void* source, const AVClass* kind) {
  return source != nullptr && *static_cast<const AVClass* const*>(source) == kind;
}

/// Tells a watched decoder, and its threads' copies, from the other decoders in the process.
AVPixelFormat choose_format_watched(AVCodecContext* decoder, const AVPixelFormat* formats) {
  return avcodec_default_get_format(decoder, formats);
}

void record_complaint(void* source, int level, const char* format, va_list arguments) {
  if (std::string_view(format).starts_with("concealing") &&
      has_class(source, avcodec_get_class())) {
    const auto* const decoder = static_cast<const AVCodecContext*>(source);
    if (decoder->get_format == choose_format_watched)
      *static_cast<std::atomic<bool>*>(decoder->opaque) = true;
  }
  if (level > AV_LOG_WARNING) return;
  std::array<char, 256> buffer{};
  std::vsnprintf(buffer.data(), buffer.size(), format, arguments);
  std::ranges::replace_if(
      buffer, [](char letter) { return letter > 0 && letter < ' '; }, ' ');
  std::string_view line = trim(buffer.data());
  if (line.ends_with('.')) line.remove_suffix(1);

  Complaints& so_far = complaints();
  if (level == AV_LOG_WARNING) {
    so_far.warning = line;
    return;
  }
  if (so_far.error.empty()) so_far.error = line;
  const bool from_demuxer = has_class(source, avformat_get_class());
  if (from_demuxer && so_far.of_demuxer.empty()) so_far.of_demuxer = line;
}

}  // namespace

void capture_log() {
  static std::once_flag once;
  std::call_once(once, av_log_set_callback, record_complaint);
}

Complaints& complaints() {
  thread_local Complaints of_this_thread;
  return of_this_thread;
}

void watch_concealment(AVCodecContext& decoder, std::atomic<bool>& concealed) {
  decoder.get_format = choose_format_watched;
  decoder.opaque = &concealed;
}

int check(int status, std::string_view failure) {
  const Complaints logged = std::exchange(complaints(), {});
  if (status >= 0) return status;
  std::array<char, AV_ERROR_MAX_STRING_SIZE> generic{};
  av_strerror(status, generic.data(), generic.size());
  std::string cause = logged.error.empty() ? generic.data() : logged.error;
  // A decoder refuses a huge picture before we see its size.
  if (cause.starts_with("Picture size")) cause = "the picture's size is 0 or " + past_size_limit();
  throw Error(std::string(failure) + ": " + cause);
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

int FileIo::read(void* self, std::uint8_t* bytes, int count) {
  return static_cast<int>(attempt(self, [&](FileIo& io) -> std::int64_t {
    constexpr size_t kHeadBytes = 256;
    const size_t got = io.file_.read(bytes, count);
    io.head_.append(bytes, bytes + std::min(got, kHeadBytes - io.head_.size()));
    return got > 0 ? static_cast<std::int64_t>(got) : AVERROR_EOF;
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
    return io.file_.seek(offset) ? offset : AVERROR(EINVAL);
  });
}

FileIo::FileIo(File file, Mode mode) : file_(std::move(file)) {
  constexpr int kBufferBytes = 1 << 16;
  capture_log();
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
