#pragma once

#include "media/av/ffmpeg.h"
#include "media/write/output_format.h"

namespace hazegen::av {

/// Writes packets into a container: add the streams, start, write, finish.
class Muxer {
 public:
  Muxer(File file, Container container);
  ~Muxer();

  Container container() const { return container_; }
  bool needs_global_header() const { return (format_->oformat->flags & AVFMT_GLOBALHEADER) != 0; }
  const std::string& failure() const { return io_.file().failure(); }

  AVStream& add_stream(const AVCodecContext& encoder);
  AVStream& add_copy_of(const AVStream& source);
  void set_option(const char* key, const std::string& value);
  void start();
  /// Takes the packet, whose times are in `time_base`.
  void write(AVPacket& packet, const AVStream& stream, AVRational time_base);
  void finish();

 private:
  void check_written(int status) const;

  FileIo io_;
  Container container_;
  bool is_open_ = false;  ///< Between `start` and `finish`.
  std::unique_ptr<AVFormatContext, Free<avformat_free_context>> format_;
};

}  // namespace hazegen::av
