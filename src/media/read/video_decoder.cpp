#include "media/read/video_decoder.h"

#include <algorithm>

#include "hazegen/error.h"
#include "hazegen/text.h"
#include "media/av/ffmpeg_versions.h"
#include "media/av/y4m.h"
#include "media/read/decoder.h"

namespace hazegen::av {
namespace {

AVStream* find_video_stream(const Demuxer& demuxer) {
  if (!demuxer.main_video()) throw Error(demuxer.failure() + ": it has no picture or video");
  return demuxer.main_video();
}

/// The matrix that the header of a Y4M stream from hazegen names.
std::optional<AVColorSpace> y4m_matrix(std::string_view head) {
  for (const std::string_view field : split(head.substr(0, head.find('\n')), ' ')) {
    if (!field.starts_with(kY4mMatrixField)) continue;
    const auto code = parse_whole_number(field.substr(kY4mMatrixField.size()), 1, AVCOL_SPC_NB - 1);
    if (code) return static_cast<AVColorSpace>(*code);
  }
  return {};
}

}  // namespace

VideoDecoder::VideoDecoder(std::unique_ptr<Demuxer> file, int threads, const std::stop_token& stop)
    : threads_(threads),
      stop_(stop),
      demuxer_(std::move(file)),
      stream_(find_video_stream(*demuxer_)),
      failure_(demuxer_->failure()),
      decoder_(open_decoder(*stream_, failure_, threads, &concealed_)),
      awaits_keyframe_(demuxer_->may_jump()) {}

Packet VideoDecoder::next_packet() {
  while (Packet packet = demuxer_->read()) {
    if (packet->stream_index != stream_->index || packet->size == 0) continue;
    if (awaits_keyframe_ && (packet->flags & AV_PKT_FLAG_KEY) == 0) continue;
    awaits_keyframe_ = false;
    if (demuxer_->lost_data(*packet)) throw Error(failure_ + ": the file is damaged or truncated");
    return packet;
  }
  return nullptr;
}

Frame VideoDecoder::decode() {
  const std::string failure = failure_ + ": cannot decode a frame";
  Frame frame = make_frame();
  for (;;) {
    if (stop_.stop_requested()) throw Cancelled();
    const int status = avcodec_receive_frame(decoder_.get(), frame.get());
    if (status == AVERROR_EOF) return nullptr;
    if (received(status, failure)) break;
    check(avcodec_send_packet(decoder_.get(), next_packet().get()), failure);
  }
  if (concealed_ || frame->decode_error_flags != 0 || (frame->flags & AV_FRAME_FLAG_CORRUPT) != 0) {
    throw Error(failure + ": the file is damaged or truncated");
  }
  check_size({frame->width, frame->height}, failure_);
  frame->pts = frame->best_effort_timestamp;
  add_what_the_file_states(*frame);
  return frame;
}

void VideoDecoder::add_what_the_file_states(AVFrame& frame) const {
  frame.sample_aspect_ratio = av_guess_sample_aspect_ratio(nullptr, stream_, &frame);
  const auto matrix = side_data(*stream_, AV_PKT_DATA_DISPLAYMATRIX);
  if (!matrix.empty() && !av_frame_get_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX)) {
    const AVFrameSideData* const side =
        allocated(av_frame_new_side_data(&frame, AV_FRAME_DATA_DISPLAYMATRIX, matrix.size()));
    std::ranges::copy(matrix, side->data);
  }
  const AVCodecParameters& stated = *stream_->codecpar;
  if (frame.colorspace == AVCOL_SPC_UNSPECIFIED) frame.colorspace = stated.color_space;
  if (frame.color_primaries == AVCOL_PRI_UNSPECIFIED)
    frame.color_primaries = stated.color_primaries;
  if (frame.color_trc == AVCOL_TRC_UNSPECIFIED) frame.color_trc = stated.color_trc;
  if (demuxer_->is("yuv4mpegpipe")) {
    frame.colorspace = y4m_matrix(demuxer_->io().head()).value_or(frame.colorspace);
  }
}

// Once a frame is interlaced, all pass through the filter, which holds one back.
void VideoDecoder::deinterlace(Frame frame) {
  const auto collect = [&] {
    while (Frame done = deinterlacer_->pull()) ready_.push_back(std::move(done));
  };
  if (deinterlacer_ && (!frame || source_description(*frame) != deinterlacer_input_)) {
    deinterlacer_->push(nullptr);
    collect();
    deinterlacer_.reset();
  }
  // An "interlaced" PNG has no fields.
  const bool has_fields = frame && is_interlaced(*frame) &&
                          decoder_->codec_id != AV_CODEC_ID_APNG &&
                          decoder_->codec_id != AV_CODEC_ID_PNG;
  if (has_fields && !deinterlacer_) {
    deinterlacer_ = FilterGraph("bwdif=mode=send_frame:deint=interlaced", {frame.get()},
                                stream_->time_base, threads_);
    deinterlacer_input_ = source_description(*frame);
  }
  if (deinterlacer_) {
    deinterlacer_->push(frame.get());
    collect();
  } else {
    ready_.push_back(std::move(frame));
  }
}

Frame VideoDecoder::next() {
  while (ready_.empty()) deinterlace(decode());
  Frame frame = std::move(ready_.front());
  ready_.pop_front();
  return frame;
}

bool VideoDecoder::seek(double seconds) {
  if (!demuxer_->seek(*stream_, seconds)) return false;
  avcodec_flush_buffers(decoder_.get());
  deinterlacer_.reset();
  ready_.clear();
  return true;
}

}  // namespace hazegen::av
