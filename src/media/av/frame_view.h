// Pictures as FFmpeg's frames, and frames as pictures, without copying.
#pragma once

#include "media/av/ffmpeg.h"
#include "picture/picture_spec.h"

namespace hazegen::av {

/// FFmpeg's planar format with these planes. Grey with alpha has none.
AVPixelFormat planar_format(const PixelFormat& format);

AVChromaLocation chroma_location(ChromaSiting siting);

/// A frame that shares the picture's samples, and keeps them alive.
Frame as_frame(const Picture& picture);

/// A picture that shares the samples of a frame whose format is planar_format(format).
Picture as_picture(Frame frame, const PixelFormat& format);

/// Whether the format's channels are 8- or 16-bit RGB or grey, side by side in one plane.
bool is_interleaved(int pixel_format);

/// A copy of such a frame in planes.
Picture deinterleaved(const AVFrame& frame);

/// The picture as a frame in `format`: its planar format, or one that interleaves its channels.
Frame to_frame(const Picture& picture, AVPixelFormat format);

}  // namespace hazegen::av
