#include "media/write/video_stream.h"

#include <cmath>

namespace hazegen::av {

VideoStream::VideoStream(const WriterSetup& setup, const PictureSpec& picture, int ticks_per_second,
                         Muxer& muxer, const MasteringData& mastering)
    : muxer_(muxer),
      settings_(mastering.added_to(encoder_settings(setup.format, picture, setup.encoder))),
      encoder_(open_encoder(settings_, picture,
                            {setup.rate, ticks_per_second, muxer.needs_global_header()},
                            muxer.failure())),
      stream_(muxer.add_stream(*encoder_)) {
  mastering.add_to(stream_);
}

std::int64_t VideoStream::to_ticks(double seconds) const {
  return std::llround(seconds * encoder_->time_base.den);
}

void VideoStream::write(const AVFrame& frame, std::int64_t duration) {
  durations_[frame.pts] = duration;
  ++frames_;
  send(&frame);
}

void VideoStream::send(const AVFrame* frame) {
  // x265 works out decoding times from its third frame. With fewer, none is reordered.
  const bool lacks_dts = frame == nullptr && frames_ < 3 && encoder_->codec_id == AV_CODEC_ID_HEVC;
  encode(*encoder_, frame, muxer_.failure(), [&](AVPacket& packet) {
    if (const auto known = durations_.extract(packet.pts)) packet.duration = known.mapped();
    if (lacks_dts) packet.dts = packet.pts;
    muxer_.write(packet, stream_, encoder_->time_base);
  });
}

}  // namespace hazegen::av
