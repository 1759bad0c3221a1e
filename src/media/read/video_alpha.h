// Alpha that is not where a decoder puts it: in a track of its own, or not meant at all.
#pragma once

#include <memory>
#include <stop_token>

#include "media/read/video_track.h"

namespace hazegen::av {

/// The track that holds the alpha of an animated AVIF; null for any other video.
std::unique_ptr<VideoTrack> open_alpha_track(const VideoTrack& colour, const std::stop_token& stop);

/// The frame with the luma of `alpha` as its alpha. Throws Error if that is null.
Frame with_alpha(const AVFrame& frame, const AVFrame* alpha, const std::string& failure);

/// AVI does not say whether the fourth byte of 32-bit RGB is alpha. It is padding if it is zero all
/// through the video, which would otherwise show nothing.
bool has_unused_alpha(const VideoTrack& track, const AVFrame& first, const std::stop_token& stop);

/// Takes such a frame as opaque.
void drop_alpha(AVFrame& frame);

}  // namespace hazegen::av
