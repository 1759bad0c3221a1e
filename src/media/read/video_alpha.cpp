#include "media/read/video_alpha.h"

#include <algorithm>

#include "hazegen/error.h"

namespace hazegen::av {
namespace {

/// A second reading of the same file, which leaves the first where it is.
std::unique_ptr<VideoTrack> reopen(const VideoTrack& track, int index,
                                   const std::stop_token& stop) {
  auto file = std::make_unique<Demuxer>(track.file().io().file().path(), stop);
  return std::make_unique<VideoTrack>(std::move(file), 1, stop, index);
}

bool has_zero_alpha(const AVFrame& frame) {
  if (frame.format != AV_PIX_FMT_BGRA && frame.format != AV_PIX_FMT_GBRAP) return false;
  const AVComponentDescriptor& alpha = layout_of(frame.format).comp[3];
  for (std::ptrdiff_t y = 0; y < frame.height; ++y) {
    const std::uint8_t* const row = frame.data[alpha.plane] + y * frame.linesize[alpha.plane];
    for (std::ptrdiff_t x = 0; x < frame.width; ++x) {
      if (row[x * alpha.step + alpha.offset] != 0) return false;
    }
  }
  return true;
}

}  // namespace

std::unique_ptr<VideoTrack> open_alpha_track(const VideoTrack& colour,
                                             const std::stop_token& stop) {
  const Demuxer& file = colour.file();
  if (!file.is_animated_avif()) return nullptr;
  const AVStream& main = colour.stream();
  for (const AVStream* stream : file.streams().subspan(main.index + 1)) {
    const AVCodecParameters& other = *stream->codecpar;
    if (other.codec_id != main.codecpar->codec_id || other.width != main.codecpar->width ||
        other.height != main.codecpar->height || stream->nb_frames != main.nb_frames) {
      continue;
    }
    if (!file.io().file().seekable()) {
      throw Error(file.failure() + ": the alpha of an animated AVIF needs a file, not a pipe");
    }
    return reopen(colour, stream->index, stop);
  }
  return nullptr;
}

Frame with_alpha(const AVFrame& frame, const AVFrame* alpha, const std::string& failure) {
  constexpr int kAlphaPlane = 3;
  if (!alpha || alpha->width != frame.width || alpha->height != frame.height) {
    throw Error(failure + ": its alpha track is damaged or truncated");
  }
  const AVPixFmtDescriptor& layout = layout_of(frame.format);
  const std::string depth = layout.comp[0].depth > 8 ? std::to_string(layout.comp[0].depth) : "";
  const bool is_rgb = (layout.flags & AV_PIX_FMT_FLAG_RGB) != 0;
  const std::string range = is_rgb || frame.color_range == AVCOL_RANGE_JPEG ? "full" : "limited";
  Frame merged = filtered(frame, "scale=in_range=" + range + ":out_range=" + range +
                                     ",format=" + (is_rgb ? "gbrp" : "yuv444p") + depth);
  const Frame grey = filtered(*alpha, "scale=out_range=full,format=gray" + depth);
  merged->format = av_get_pix_fmt(((is_rgb ? "gbrap" : "yuva444p") + depth).c_str());
  merged->data[kAlphaPlane] = grey->data[0];
  merged->linesize[kAlphaPlane] = grey->linesize[0];
  *std::ranges::find(merged->buf, nullptr) = allocated(av_buffer_ref(grey->buf[0]));
  return merged;
}

bool has_unused_alpha(const VideoTrack& track, const AVFrame& first, const std::stop_token& stop) {
  if (!track.file().is("avi") || !has_zero_alpha(first)) return false;
  if (!track.file().io().file().seekable()) return true;
  // A title may fade in from nothing, so frames from all over the video are tried.
  constexpr std::int64_t kSamples = 100;
  const AVStream& stream = track.stream();
  const std::int64_t step = std::max<std::int64_t>(stream.duration / kSamples, 1);
  const std::unique_ptr<VideoTrack> probe = reopen(track, stream.index, stop);
  for (Frame frame = probe->next().frame; frame; frame = probe->next().frame) {
    if (!has_zero_alpha(*frame)) return false;
    const AVIndexEntry* const keyframe =
        step > 1 && frame->pts != AV_NOPTS_VALUE
            ? avformat_index_get_entry_from_timestamp(&probe->stream(), frame->pts + step, 0)
            : nullptr;
    if (keyframe) probe->seek(static_cast<double>(keyframe->timestamp) * av_q2d(stream.time_base));
  }
  return true;
}

void drop_alpha(AVFrame& frame) {
  if (frame.format == AV_PIX_FMT_BGRA) frame.format = AV_PIX_FMT_BGR0;
  if (frame.format == AV_PIX_FMT_GBRAP) frame.format = AV_PIX_FMT_GBRP;
}

}  // namespace hazegen::av
