#include "media/av/ffmpeg.h"

#include <cerrno>
#include <system_error>

#include "hazegen/error.h"
#include "hazegen/params.h"

namespace hazegen::av {
namespace {

/// FFmpeg's own texts for these are written for its developers.
std::string cause_of(int status) {
  switch (status) {
    case AVERROR_INVALIDDATA: return "the data is damaged, or not what its format requires";
    case AVERROR_EOF: return "the data ends too soon";
    case AVERROR(EAGAIN): return "out of memory, or past the limit on threads; try fewer --threads";
    case AVERROR(EINVAL):
    case AVERROR(ERANGE): return "FFmpeg does not accept its size, format or settings";
    case AVERROR(ENOSYS):
    case AVERROR_PATCHWELCOME:
    case AVERROR_EXPERIMENTAL: return "it needs a feature that this FFmpeg does not support";
    case AVERROR_BSF_NOT_FOUND:
    case AVERROR_DECODER_NOT_FOUND:
    case AVERROR_DEMUXER_NOT_FOUND:
    case AVERROR_ENCODER_NOT_FOUND:
    case AVERROR_FILTER_NOT_FOUND:
    case AVERROR_MUXER_NOT_FOUND:
    case AVERROR_OPTION_NOT_FOUND:
      return "this FFmpeg was built without a codec, filter or option that it needs";
    case AVERROR_EXTERNAL:
    case AVERROR_UNKNOWN: return "the codec's library refused its size, settings or data";
    case -1:  // Much of FFmpeg returns this for any failure, and means no EPERM.
      return "FFmpeg refused its data or settings";
    default:
      constexpr int kLastErrno = 4095;
      if (status >= -kLastErrno) return std::generic_category().message(AVUNERROR(status));
      return "FFmpeg failed with an internal error (" + std::to_string(status) + ")";
  }
}

}  // namespace

double usual_frame_seconds(const AVStream& stream) {
  for (const AVRational rate : {stream.avg_frame_rate, stream.r_frame_rate}) {
    if (rate.num > 0 && rate.den > 0) return av_q2d(av_inv_q(rate));
  }
  return kDefaultRate.time_of(1);
}

Complaints& complaints() {
  thread_local Complaints of_this_thread;
  return of_this_thread;
}

// Codec libraries and some decoders return one code for every failure, but malloc has set errno.
// libvpx loses that too.
bool is_out_of_memory(int status) {
  return status == AVERROR(ENOMEM) || errno == ENOMEM ||
         complaints().error.ends_with("Memory allocation error");
}

int check(int status, std::string_view failure) {
  const bool lacks_memory = status < 0 && is_out_of_memory(status);
  complaints() = {};
  errno = 0;
  if (lacks_memory) throw std::bad_alloc();
  if (status < 0) throw Error(std::string(failure) + ": " + cause_of(status));
  return status;
}

bool received(int status, std::string_view failure) {
  if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) return false;
  check(status, failure);
  return true;
}

}  // namespace hazegen::av
