#include "media/read/concealment.h"

#include <cstring>

#include "media/av/ffmpeg_versions.h"

namespace hazegen::av {
namespace {

constexpr int kMacroblock = 16;
/// Arbitrary. It goes at a macroblock's top left, where deblocking its neighbours does not reach.
constexpr std::uint64_t kUnwritten = 0x9e3779b97f4a7c15;

/// Calls `visit` with the first luma sample of each macroblock, until it returns true.
template <class Visit>
bool any_macroblock(const AVFrame& frame, const Visit& visit) {
  const int step = layout_of(frame.format).comp[0].step;
  for (std::ptrdiff_t y = 0; y < frame.height; y += kMacroblock) {
    for (std::ptrdiff_t x = 0; x < frame.width; x += kMacroblock) {
      if (visit(frame.data[0] + y * frame.linesize[0] + x * step)) return true;
    }
  }
  return false;
}

int get_marked_buffer(AVCodecContext* decoder, AVFrame* frame, int flags) {
  const int status = avcodec_default_get_buffer2(decoder, frame, flags);
  if (status < 0) return status;
  any_macroblock(*frame, [](std::uint8_t* samples) {
    std::memcpy(samples, &kUnwritten, sizeof kUnwritten);
    return false;
  });
  return status;
}

}  // namespace

void expose_concealment(AVCodecContext& decoder) {
  if (decoder.codec_id == AV_CODEC_ID_H264) {
    // H.264 is too slow without frame threads. With concealment off, the mark that each macroblock
    // is given beforehand stays wherever nothing was decoded.
    decoder.error_concealment = 0;
    decoder.get_buffer2 = get_marked_buffer;
    allow_callbacks_on_any_thread(decoder);
  } else if (av_match_name(decoder.codec->name, "mpeg4,rv30,rv40") != 0) {
    decoder.thread_type = FF_THREAD_SLICE;
  }
}

bool is_flawed(const AVCodecContext& decoder, const AVFrame& frame) {
  if ((frame.flags & AV_FRAME_FLAG_CORRUPT) != 0) return true;
  if (decoder.get_buffer2 != get_marked_buffer) return frame.decode_error_flags != 0;
  // Without concealment, the error flags are set on every frame that has several slices.
  return any_macroblock(frame, [](const std::uint8_t* samples) {
    return std::memcmp(samples, &kUnwritten, sizeof kUnwritten) == 0;
  });
}

}  // namespace hazegen::av
