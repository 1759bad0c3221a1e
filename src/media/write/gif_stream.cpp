#include "media/write/gif_stream.h"

#include <cstring>

namespace hazegen {
namespace {

/// Where `palettegen` puts the transparent entry.
constexpr std::uint8_t kClearIndex = 255;

bool has_clear_pixel(const AVFrame& frame) {
  for (int y = 0; y < frame.height; ++y) {
    if (std::memchr(frame.data[0] + y * frame.linesize[0], kClearIndex, frame.width)) return true;
  }
  return false;
}

/// Sets the frame's graphic control block to "restore to the background", which is transparent.
void wipe_after_showing(AVPacket& packet) {
  constexpr size_t kScreenFlags = 10;
  constexpr size_t kHeaderBytes = 13;
  constexpr std::uint8_t kWipeAndHasClearIndex = 2 << 2 | 1;
  const std::string_view bytes = av::bytes_of(packet);
  const bool has_global_palette = bytes.starts_with("GIF") && (bytes[kScreenFlags] & 0x80) != 0;
  const size_t block =
      bytes.find("\x21\xf9\x04", has_global_palette ? kHeaderBytes + 3 * AVPALETTE_COUNT : 0);
  if (block == std::string_view::npos) throw Error("FFmpeg gave a GIF frame with no delay");
  packet.data[block + 3] = kWipeAndHasClearIndex;
  packet.data[block + 6] = kClearIndex;
}

}  // namespace

GifStream::GifStream(const WriterSetup& setup, av::Muxer& muxer)
    : muxer_(muxer),
      settings_(encoder_settings(setup.format, setup.picture, setup.encoder)),
      encoder_(av::open_encoder(settings_, setup.picture, {setup.rate, kGifTicksPerSecond},
                                muxer.failure())),
      stream_(muxer.add_stream(*encoder_)),
      has_alpha_(setup.picture.format.alpha) {
  av::check(av_opt_get_int(encoder_->priv_data, "gifflags", 0, &usual_flags_), muxer.failure());
}

void GifStream::write(av::Frame frame) {
  const bool is_clear = has_alpha_ && has_clear_pixel(*frame);
  if (held_) send_held(is_clear);
  held_ = std::move(frame);
  is_held_clear_ = is_clear;
}

void GifStream::drain() {
  // As the GIF loops, players start again from nothing.
  if (held_) send_held(false);
}

void GifStream::send_held(bool is_next_clear) {
  const bool needs_wiping = is_next_clear && !is_held_clear_;
  // Without its flags, the encoder writes every pixel.
  const bool is_whole = needs_wiping || (was_wiped_ && !is_held_clear_);
  av::check(av_opt_set_int(encoder_->priv_data, "gifflags", is_whole ? 0 : usual_flags_, 0),
            muxer_.failure());
  av::encode(*encoder_, held_.get(), muxer_.failure(), [&](AVPacket& packet) {
    if (needs_wiping) wipe_after_showing(packet);
    muxer_.write(packet, stream_, encoder_->time_base);
  });
  was_wiped_ = is_held_clear_ || needs_wiping;
}

}  // namespace hazegen
