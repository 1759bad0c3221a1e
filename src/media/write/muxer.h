#pragma once

#include "media/av/file_io.h"
#include "media/write/output_format.h"

namespace hazegen::av {

/// 3GPP timed text, which FFmpeg calls mov_text.
inline constexpr std::uint32_t kTimedTextTag = MKTAG('t', 'x', '3', 'g');
inline constexpr std::uint32_t kTimecodeTag = MKTAG('t', 'm', 'c', 'd');

/// The value of a metadata tag, or an empty string. Keys match in any case.
std::string find_tag(const AVDictionary* tags, const char* key);
/// An empty value sets nothing.
void set_tag(AVDictionary*& tags, const char* key, const std::string& value);

/// Writes packets into a container: add the streams, start, write, finish.
class Muxer {
 public:
  Muxer(File file, Container container);
  ~Muxer();

  Container container() const { return container_; }
  bool is_mp4_or_mov() const {
    return container_ == Container::kMp4 || container_ == Container::kMov;
  }
  /// For metadata, which is set before `start`.
  AVFormatContext& format() { return *format_; }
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
