// Ownership and errors for FFmpeg's C interface. Only src/media includes this.
#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
}

#include <deque>
#include <map>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <string_view>

#include "files/file.h"

namespace hazegen::av {

/// Frees with a function that takes the pointer, or its address.
template <auto kFree>
struct Free {
  template <class T>
  void operator()(T* object) const {
    if constexpr (requires { kFree(&object); }) {
      kFree(&object);
    } else {
      kFree(object);
    }
  }
};

using Frame = std::unique_ptr<AVFrame, Free<av_frame_free>>;
using Packet = std::unique_ptr<AVPacket, Free<av_packet_free>>;
using CodecContext = std::unique_ptr<AVCodecContext, Free<avcodec_free_context>>;

template <class T>
T* allocated(T* object) {
  if (!object) throw std::bad_alloc();
  return object;
}

inline Frame make_frame() { return Frame(allocated(av_frame_alloc())); }
inline Packet make_packet() { return Packet(allocated(av_packet_alloc())); }

/// How long a frame of this video usually lasts.
double usual_frame_seconds(const AVStream& stream);

/// Keeps FFmpeg's log off stderr from now on. The log belongs to the whole process, so only the
/// program may ask for this.
void capture_log();

/// What FFmpeg has logged on this thread since the last `check`. It is empty unless the log is
/// captured, so it can add to a message, but no result may depend on it.
struct Complaints {
  std::string error;    ///< The first.
  std::string warning;  ///< The last.
};
Complaints& complaints();

/// Whether a call that has just failed with this status did so for lack of memory.
bool is_out_of_memory(int status);

/// Passes on a status that is no failure. Otherwise throws std::bad_alloc, or Error: "`failure`:
/// the cause".
int check(int status, std::string_view failure);

/// As `check`, for the calls that hand over a frame or a packet: whether one came.
bool received(int status, std::string_view failure);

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
