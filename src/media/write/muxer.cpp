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

/// The four letters that name a codec in the file, or 0 for FFmpeg's choice.
std::uint32_t codec_tag(AVCodecID codec, const Muxer& muxer) {
  if (!muxer.is_mp4_or_mov()) return 0;
  // Apple's players take HEVC under this tag alone.
  if (codec == AV_CODEC_ID_HEVC) return MKTAG('h', 'v', 'c', '1');
  return codec == AV_CODEC_ID_MOV_TEXT ? kTimedTextTag : 0;
}

}  // namespace

std::string find_tag(const AVDictionary* tags, const char* key) {
  const AVDictionaryEntry* const tag = av_dict_get(tags, key, nullptr, 0);
  return tag ? tag->value : "";
}

void set_tag(AVDictionary*& tags, const char* key, const std::string& value) {
  if (!value.empty() && av_dict_set(&tags, key, value.c_str(), 0) < 0) throw std::bad_alloc();
}

Muxer::Muxer(File file, Container container)
    : io_(std::move(file), FileIo::Mode::kWrite), container_(container) {
  // Moving the index to the front reads the file back by this name.
  const std::string url = "file:" + io_.file().path();
  AVFormatContext* format = nullptr;
  check(avformat_alloc_output_context2(&format, nullptr, muxer_name(container), url.c_str()),
        failure());
  format_.reset(format);
  format->pb = io_.context();
  format->flags |= AVFMT_FLAG_BITEXACT;  // No random identifiers.
  // For spherical and stereo 3D data in MP4, and MP3 at low sample rates.
  format->strict_std_compliance = FF_COMPLIANCE_UNOFFICIAL;
  if (is_mp4_or_mov()) {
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
  // A ProRes encoder has set its own tag, which names the profile.
  if (encoder.codec_tag == 0) stream.codecpar->codec_tag = codec_tag(encoder.codec_id, *this);
  // Editors learn of the alpha from the depth in the container, and not from the frames.
  if (encoder.codec_id == AV_CODEC_ID_PRORES && av_pix_fmt_count_planes(encoder.pix_fmt) == 4) {
    stream.codecpar->bits_per_coded_sample = 32;
  }
  return stream;
}

AVStream& Muxer::add_copy_of(const AVStream& source) {
  AVStream& stream = *allocated(avformat_new_stream(format_.get(), nullptr));
  check(avcodec_parameters_copy(stream.codecpar, source.codecpar), failure());
  stream.codecpar->codec_tag = codec_tag(source.codecpar->codec_id, *this);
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
