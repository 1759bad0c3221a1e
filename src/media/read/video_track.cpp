#include "media/read/video_track.h"

extern "C" {
#include <libavutil/display.h>
}

#include <algorithm>
#include <array>
#include <utility>

#include "hazegen/error.h"
#include "hazegen/text.h"
#include "media/av/ffmpeg_versions.h"
#include "media/av/y4m.h"

namespace hazegen::av {
namespace {

AVStream& choose_stream(const Demuxer& file, std::optional<int> index) {
  AVStream* const stream = index ? file.streams()[*index] : file.main_video();
  if (!stream) throw Error(file.failure() + ": it has no picture or video");
  return *stream;
}

TrackHeader read_track_header(const Demuxer& file, const AVStream& stream) {
  if (file.is("mov")) return read_mp4_track(bytes_of(file.io()), stream.id);
  if (!file.is("matroska")) return {};
  const auto earlier = std::ranges::count_if(
      file.streams().first(stream.index),
      [](const AVStream* other) { return has_type(*other, AVMEDIA_TYPE_VIDEO); });
  return read_matroska_track(bytes_of(file.io()), static_cast<int>(earlier));
}

std::string stated_display_matrix(const AVStream& stream, const TrackHeader& header) {
  const auto stated = side_data(stream, AV_PKT_DATA_DISPLAYMATRIX);
  if (!stated.empty() || (header.roll == 0 && !header.is_mirrored)) {
    return {stated.begin(), stated.end()};
  }
  std::array<std::int32_t, 9> matrix{};
  // This turns clockwise, and mirrors afterwards.
  av_display_rotation_set(matrix.data(), header.is_mirrored ? header.roll : -header.roll);
  av_display_matrix_flip(matrix.data(), header.is_mirrored ? 1 : 0, 0);
  return {reinterpret_cast<const char*>(matrix.data()), sizeof matrix};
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

Frame cropped_to(Frame frame, const Aperture& aperture, const std::string& failure) {
  // The corner moves to the nearest chroma sample, so that colours stay on their pixels.
  const AVPixFmtDescriptor& layout = layout_of(frame->format);
  const int left = aperture.left >> layout.log2_chroma_w << layout.log2_chroma_w;
  const int top = aperture.top >> layout.log2_chroma_h << layout.log2_chroma_h;
  if (left >= frame->width || top >= frame->height) return frame;
  frame->crop_left = left;
  frame->crop_top = top;
  frame->crop_right = std::max(frame->width - left - aperture.size.width, 0);
  frame->crop_bottom = std::max(frame->height - top - aperture.size.height, 0);
  check(av_frame_apply_cropping(frame.get(), AV_FRAME_CROP_UNALIGNED), failure);
  if (left == 0) return frame;

  Frame aligned = make_frame();
  aligned->format = frame->format;
  aligned->width = frame->width;
  aligned->height = frame->height;
  check(av_frame_get_buffer(aligned.get(), 0), failure);
  check(av_frame_copy(aligned.get(), frame.get()), failure);
  check(av_frame_copy_props(aligned.get(), frame.get()), failure);
  return aligned;
}

}  // namespace

VideoTrack::VideoTrack(std::unique_ptr<Demuxer> file, int threads, const std::stop_token& stop,
                       std::optional<int> index)
    : file_(std::move(file)),
      stream_(choose_stream(*file_, index)),
      threads_(threads),
      decoder_(*file_, stream_, threads, stop),
      header_(read_track_header(*file_, stream_)),
      display_matrix_(stated_display_matrix(stream_, header_)) {}

void VideoTrack::add_what_the_file_states(AVFrame& frame) {
  frame.sample_aspect_ratio = av_guess_sample_aspect_ratio(nullptr, &stream_, &frame);
  if (header_.aperture && header_.display_aspect) {
    const Size size = header_.aperture->size;
    frame.sample_aspect_ratio = av_d2q(*header_.display_aspect * size.height / size.width, 65535);
  }
  if (const auto own = side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX); !own.empty()) {
    display_matrix_.assign(own.begin(), own.end());
  }
  attach_if_absent(frame, AV_FRAME_DATA_DISPLAYMATRIX, display_matrix_);
  attach_if_absent(frame, AV_FRAME_DATA_ICC_PROFILE, side_data(stream_, AV_PKT_DATA_ICC_PROFILE));
  const AVCodecParameters& stated = *stream_.codecpar;
  if (frame.colorspace == AVCOL_SPC_UNSPECIFIED) frame.colorspace = stated.color_space;
  if (frame.color_primaries == AVCOL_PRI_UNSPECIFIED)
    frame.color_primaries = stated.color_primaries;
  if (frame.color_trc == AVCOL_TRC_UNSPECIFIED) frame.color_trc = stated.color_trc;
  if (file_->is("yuv4mpegpipe")) {
    frame.colorspace = y4m_matrix(file_->io().head()).value_or(frame.colorspace);
  }
  mark_fields(frame);
}

void VideoTrack::mark_fields(AVFrame& frame) const {
  const AVCodecID codec = stream_.codecpar->codec_id;
  // An "interlaced" PNG has no fields.
  if (codec == AV_CODEC_ID_PNG || codec == AV_CODEC_ID_APNG) set_interlacing(frame, false, false);
  // MPEG-2 says of each frame whether it has fields, and film on DVD has none.
  if (is_interlaced(frame) || codec == AV_CODEC_ID_MPEG2VIDEO) return;
  const AVFieldOrder order = file_->field_order(stream_);
  if (header_.is_interlaced || (order != AV_FIELD_UNKNOWN && order != AV_FIELD_PROGRESSIVE)) {
    set_interlacing(frame, true, order != AV_FIELD_BB && order != AV_FIELD_BT);
  }
}

void VideoTrack::finish(Frame frame) {
  if (frame && header_.aperture) {
    frame = cropped_to(std::move(frame), *header_.aperture, file_->failure());
  }
  ready_.push_back({std::move(frame), std::exchange(has_unreported_damage_, false)});
}

// Once a frame is interlaced, all pass through the filter, which holds one back.
void VideoTrack::deinterlace(Decoded decoded) {
  const AVFrame* const frame = decoded.frame.get();
  const auto filter = [&](const AVFrame* input) {
    deinterlacer_->push(input);
    while (Frame done = deinterlacer_->pull()) finish(std::move(done));
  };
  if (deinterlacer_ && (frame == nullptr || decoded.follows_damage ||
                        source_description(*frame) != deinterlacer_input_)) {
    filter(nullptr);
    deinterlacer_.reset();
  }
  has_unreported_damage_ |= decoded.follows_damage;
  if (frame && is_interlaced(*frame) && !deinterlacer_) {
    deinterlacer_ =
        FilterGraph("bwdif=mode=send_frame:deint=interlaced", {frame}, stream_.time_base, threads_);
    deinterlacer_input_ = source_description(*frame);
  }
  if (deinterlacer_) {
    filter(frame);
  } else {
    finish(std::move(decoded.frame));
  }
}

Decoded VideoTrack::next() {
  while (ready_.empty()) {
    Decoded decoded = decoder_.next();
    if (decoded.frame) add_what_the_file_states(*decoded.frame);
    deinterlace(std::move(decoded));
  }
  Decoded decoded = std::move(ready_.front());
  ready_.pop_front();
  return decoded;
}

bool VideoTrack::seek(double seconds) {
  if (!decoder_.seek(seconds)) return false;
  deinterlacer_.reset();
  has_unreported_damage_ = false;
  ready_.clear();
  return true;
}

}  // namespace hazegen::av
