#include "media/read/last_frame.h"

#include <algorithm>

#include "media/av/ffmpeg_versions.h"
#include "media/read/decoder.h"

extern "C" {
#include <libavutil/imgutils.h>
}

namespace hazegen::av {
namespace {

std::string samples_in(const AVFrame& frame, const std::string& failure) {
  const auto format = static_cast<AVPixelFormat>(frame.format);
  const int size = check(av_image_get_buffer_size(format, frame.width, frame.height, 1), failure);
  std::string samples(size, '\0');
  av_image_copy_to_buffer(reinterpret_cast<std::uint8_t*>(samples.data()), size, frame.data,
                          frame.linesize, format, frame.width, frame.height, 1);
  return samples;
}

/// The samples of the last packet's frame, when this byte is repeated after its data. Empty if it
/// gives none.
std::string last_frame_before(std::uint8_t filler, const AVStream& stream,
                              std::span<const Packet> packets, const std::string& failure) {
  constexpr int kFillerBytes = 64;
  const CodecContext decoder = open_decoder(stream, failure);
  const Frame frame = make_frame();
  std::string samples;
  const auto decode = [&](const AVPacket* packet) {
    if (avcodec_send_packet(decoder.get(), packet) < 0) return;
    while (avcodec_receive_frame(decoder.get(), frame.get()) >= 0) {
      if (serial_of(*frame) == 1) samples = samples_in(*frame, failure);
    }
  };
  for (const Packet& stored : packets) {
    const Packet packet(allocated(av_packet_clone(stored.get())));
    const bool is_last = &stored == &packets.back();
    if (is_last) {
      check(av_grow_packet(packet.get(), kFillerBytes), failure);
      std::fill_n(packet->data + stored->size, kFillerBytes, filler);
    }
    set_serial(*decoder, *packet, is_last ? 1 : 0);
    decode(packet.get());
  }
  decode(nullptr);
  return samples;
}

}  // namespace

bool ends_in_whole_frame(const AVStream& stream, std::span<const Packet> packets,
                         const std::string& failure) {
  const std::string samples = last_frame_before(0x33, stream, packets, failure);
  return !samples.empty() && samples == last_frame_before(0xcc, stream, packets, failure);
}

}  // namespace hazegen::av
