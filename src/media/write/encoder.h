#pragma once

#include <functional>
#include <string>

#include "media/av/ffmpeg.h"
#include "media/write/encoder_settings.h"

namespace hazegen::av {

struct StreamShape {
  Rate rate;
  int ticks_per_second = 90000;
  bool global_header = false;
};

/// Throws UsageError if the user's options are at fault, and otherwise Error.
CodecContext open_encoder(const EncoderSettings& settings, const PictureSpec& picture,
                          const StreamShape& shape, const std::string& failure);

/// The picture as a frame that `encoder` takes, tagged as it is.
Frame frame_for(const AVCodecContext& encoder, const Picture& picture);

/// Encodes a frame, or what is held back for null, and hands over each packet that is ready.
void encode(AVCodecContext& encoder, const AVFrame* frame, const std::string& failure,
            const std::function<void(AVPacket&)>& deliver);

}  // namespace hazegen::av
