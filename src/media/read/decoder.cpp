#include "media/read/decoder.h"

#include <algorithm>

#include "hazegen/error.h"
#include "media/read/concealment.h"
#include "media/read/demuxer.h"

namespace hazegen::av {
namespace {

const AVCodec* find_decoder(const AVStream& stream) {
  const AVCodecID id = stream.codecpar->codec_id;
  // FFmpeg's own VP8 and VP9 decoders drop the alpha of WebM.
  if (av_dict_get(stream.metadata, "alpha_mode", nullptr, 0) &&
      (id == AV_CODEC_ID_VP8 || id == AV_CODEC_ID_VP9)) {
    return avcodec_find_decoder_by_name(id == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9");
  }
  return avcodec_find_decoder(id);
}

}  // namespace

CodecContext open_decoder(const AVStream& stream, const std::string& failure, int threads) {
  constexpr int kMostThreads = 8;  // Each holds a frame, and encoding is slower than eight of them.
  const AVCodec* const codec = find_decoder(stream);
  if (!codec) {
    throw Error(failure + ": this FFmpeg has no decoder for " +
                avcodec_get_name(stream.codecpar->codec_id));
  }
  CodecContext decoder(allocated(avcodec_alloc_context3(codec)));
  check(avcodec_parameters_to_context(decoder.get(), stream.codecpar), failure);
  decoder->pkt_timebase = stream.time_base;
  decoder->thread_count = std::min(threads, kMostThreads);
  decoder->max_pixels = kMaxPaddedPixels;
  // These pass over damage without a sign unless they are strict. Others would then refuse good
  // files, such as H.264 that was cut at an open GOP.
  if (av_match_name(codec->name, "apng,hevc,mjpeg,png") != 0) {
    decoder->err_recognition = AV_EF_EXPLODE | AV_EF_CRCCHECK;
  }
  expose_concealment(*decoder);
  check(avcodec_open2(decoder.get(), codec, nullptr), failure);
  return decoder;
}

}  // namespace hazegen::av
