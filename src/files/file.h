#pragma once

#include <sys/uio.h>

#include <cstdint>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>

namespace hazegen {

/// The name of standard input or output.
inline constexpr std::string_view kStandardStream = "-";

/// "cannot read 'NAME'" and "cannot write 'NAME'": how errors about a file begin.
std::string cannot_read(const std::string& name);
std::string cannot_write(const std::string& name);

/// Throws Error: "`failure`: what errno says".
[[noreturn]] void throw_errno(const std::string& failure);

/// Sleeps a moment, between tries at what another process must first allow. Throws Cancelled.
void wait_to_retry(const std::stop_token& stop);

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  ~Descriptor();

  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

/// An open file, pipe or device. Failures throw Error, and waiting for a pipe ends in Cancelled
/// once `stop` is requested.
class File {
 public:
  static File open_to_read(const std::string& path, const std::stop_token& stop);
  /// Opens standard output, a FIFO or a device as it is.
  static File open_stream_to_write(const std::string& path, const std::stop_token& stop);
  /// Makes a new file at `path`, which errors call `name`.
  static File create(const std::string& path, const std::string& name, const std::stop_token& stop);

  /// Returns 0 only at the end.
  size_t read(std::uint8_t* bytes, size_t count);
  /// `count` bytes of a seekable file, or fewer at its end. Leaves its position alone.
  std::string read_at(std::int64_t offset, size_t count) const;

  void write(const void* bytes, size_t count);
  /// Uses up `pieces`.
  void write(std::span<iovec> pieces);
  /// Starts the data on its way to the disk, and reports the write errors that a file system keeps
  /// until then.
  void close();

  bool seekable() const { return seekable_; }
  bool seek(std::int64_t offset) const;
  std::int64_t size() const;
  int descriptor() const { return descriptor_.get(); }
  const std::string& path() const { return path_; }
  /// How an error about this file begins.
  const std::string& failure() const { return failure_; }

 private:
  File(int descriptor, std::string path, std::string failure, std::stop_token stop);
  void wait_until_ready(short event) const;

  Descriptor descriptor_;
  std::string path_;
  std::string failure_;
  std::stop_token stop_;
  bool seekable_ = false;
};

/// Makes a folder and its parents. Throws an Error that begins with `failure`.
void make_folders(const std::string& folder, const std::string& failure);

}  // namespace hazegen
