#pragma once

#include <deque>
#include <exception>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "files/file.h"
#include "media/av/ffmpeg.h"

namespace hazegen::av {

/// Lets FFmpeg read or write a file that we opened, so that it never interprets a name.
class FileIo {
 public:
  enum class Mode { kRead, kWrite };
  FileIo(File file, Mode mode);
  FileIo(FileIo&&) = delete;
  ~FileIo();

  AVIOContext* context() const { return context_; }
  File& file() { return file_; }
  const File& file() const { return file_; }
  /// The first bytes that were read: a few of a file, and enough of a pipe to hold its headers.
  std::string_view head() const { return head_; }
  /// Keeps what a pipe gives from this offset on, and lets go of what came before. The first call
  /// must come while `head` has all that was read.
  void keep_from(std::int64_t offset);
  /// What can be read without disturbing FFmpeg: of a pipe, only its head and what is kept.
  std::string read_at(std::int64_t offset, size_t count) const;
  /// Of a pipe, what it has given so far.
  std::int64_t size() const { return file_.seekable() ? file_.size() : position_; }
  /// From now on, FFmpeg reads these bytes in place of the file's own.
  void overlay(std::int64_t offset, std::string bytes) { overlays_[offset] = std::move(bytes); }
  /// Throws what the file threw while FFmpeg was using it, if anything.
  void rethrow() const;

 private:
  void apply_overlays(std::uint8_t* bytes, std::int64_t count) const;
  template <class Operation>
  static std::int64_t attempt(void* self, const Operation& operation);
  static int read(void* self, std::uint8_t* bytes, int count);
  template <class Byte>
  static int write(void* self, Byte* bytes, int count);
  static std::int64_t seek(void* self, std::int64_t offset, int whence);

  File file_;
  std::int64_t position_ = 0;
  std::string head_;
  std::optional<std::deque<char>> kept_;  ///< The bytes just before `position_`.
  std::map<std::int64_t, std::string> overlays_;
  std::exception_ptr failure_;
  AVIOContext* context_ = nullptr;
};

}  // namespace hazegen::av
