#include "media/write/muxer.h"

namespace hazegen::av {
namespace {

const char* muxer_name(Container container) {
  switch (container) {
    case Container::kMp4: return "mp4";
    case Container::kMov: return "mov";
    case Container::kWebm: return "webm";
    case Container::kGif: return "gif";
    default: return "matroska";
  }
}

}  // namespace

Muxer::Muxer(File file, Container container)
    : io_(std::move(file), FileIo::Mode::kWrite), container_(container) {
  // Moving the index to the front reads the file back by this name.
  const std::string url = "file:" + io_.file().path();
  AVFormatContext* format = nullptr;
  check(avformat_alloc_output_context2(&format, nullptr, muxer_name(container), url.c_str()),
        failure());
  format_.reset(format);
  format->pb = io_.context();
  format->flags |= AVFMT_FLAG_BITEXACT;                      // No random identifiers.
  format->strict_std_compliance = FF_COMPLIANCE_UNOFFICIAL;  // MP3 at low sample rates.
  if (container == Container::kMp4 || container == Container::kMov) {
    set_option("movflags",
               io_.file().seekable() ? "faststart" : "frag_keyframe+empty_moov+delay_moov");
  }
}

Muxer::~Muxer() {
  // FFmpeg's GIF muxer frees the frame that it holds back nowhere but in its trailer.
  if (is_open_ && container_ == Container::kGif) av_write_trailer(format_.get());
}

AVStream& Muxer::add_stream(const AVCodecContext& encoder) {
  AVStream& stream = *allocated(avformat_new_stream(format_.get(), nullptr));
  check(avcodec_parameters_from_context(stream.codecpar, &encoder), failure());
  stream.time_base = encoder.time_base;
  if (encoder.codec_type == AVMEDIA_TYPE_VIDEO) {
    stream.avg_frame_rate = encoder.framerate;
    stream.sample_aspect_ratio = encoder.sample_aspect_ratio;
  }
  // Apple's players take HEVC under this tag alone.
  if (encoder.codec_id == AV_CODEC_ID_HEVC && container_ != Container::kMatroska) {
    stream.codecpar->codec_tag = MKTAG('h', 'v', 'c', '1');
  }
  return stream;
}

AVStream& Muxer::add_copy_of(const AVStream& source) {
  AVStream& stream = *allocated(avformat_new_stream(format_.get(), nullptr));
  check(avcodec_parameters_copy(stream.codecpar, source.codecpar), failure());
  stream.codecpar->codec_tag = 0;
  stream.time_base = source.time_base;
  return stream;
}

void Muxer::set_option(const char* key, const std::string& value) {
  check(av_opt_set(format_->priv_data, key, value.c_str(), 0), failure());
}

void Muxer::check_written(int status) const {
  io_.rethrow();
  check(status, failure());
}

void Muxer::start() {
  check_written(avformat_write_header(format_.get(), nullptr));
  is_open_ = true;
}

void Muxer::write(AVPacket& packet, const AVStream& stream, AVRational time_base) {
  packet.stream_index = stream.index;
  av_packet_rescale_ts(&packet, time_base, stream.time_base);
  check_written(av_interleaved_write_frame(format_.get(), &packet));
}

void Muxer::finish() {
  is_open_ = false;
  const int status = av_write_trailer(format_.get());
  avio_flush(io_.context());
  check_written(status);
  io_.file().close();
}

}  // namespace hazegen::av
