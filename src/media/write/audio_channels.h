// Which channel of an output each channel of an input goes to. None is ever left out.
#pragma once

#include <string>

#include "media/av/ffmpeg.h"

namespace hazegen::av {

/// The most that libswresample mixes or converts.
inline constexpr int kMostAudioChannels = 64;

/// The speakers, as a channel mask, that AAC or Opus is given for these channels: mono, stereo, 5.1
/// or 7.1, which every player takes.
std::uint64_t playable_speakers(const AVChannelLayout& source);

struct ChannelMix {
  std::string filters;  ///< For a FilterGraph, on floats, which do not clip.
  bool merges = false;  ///< Whether any output channel has more than one source.
};

/// `is_lossy` says that the encoder keeps only the bass of the LFE channel.
ChannelMix channel_mix(const AVChannelLayout& from, const AVChannelLayout& to, bool is_lossy);

}  // namespace hazegen::av
