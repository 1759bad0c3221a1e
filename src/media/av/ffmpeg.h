// Ownership and errors for FFmpeg's C interface. Only src/media includes this.
#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
}

#include <atomic>
#include <memory>
#include <new>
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

/// Keeps FFmpeg's log off stderr from now on, so that `check` can quote it. The log belongs to the
/// whole process.
void capture_log();

/// What FFmpeg has complained of on this thread since the last `check`.
struct Complaints {
  std::string error;       ///< The first error.
  std::string of_demuxer;  ///< The first error from a demuxer, rather than from its codecs.
  std::string warning;     ///< The last warning.
};
Complaints& complaints();

/// Sets the flag, which outlives the decoder, when any of its threads conceals damage. With frame
/// threads, the flags on the frames themselves come too late.
void watch_concealment(AVCodecContext& decoder, std::atomic<bool>& concealed);

/// Passes on a status that is no failure. Otherwise throws Error: "`failure`: the cause".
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
  /// The first bytes that were read.
  std::string_view head() const { return head_; }
  /// Throws what the file threw while FFmpeg was using it, if anything.
  void rethrow() const;

 private:
  template <class Operation>
  static std::int64_t attempt(void* self, const Operation& operation);
  static int read(void* self, std::uint8_t* bytes, int count);
  template <class Byte>
  static int write(void* self, Byte* bytes, int count);
  static std::int64_t seek(void* self, std::int64_t offset, int whence);

  File file_;
  std::string head_;
  std::exception_ptr failure_;
  AVIOContext* context_ = nullptr;
};

}  // namespace hazegen::av
