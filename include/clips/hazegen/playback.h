#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "hazegen/clip.h"
#include "hazegen/settings.h"

namespace hazegen {

/// The frames that render_clip would make of some settings.
struct ClipExtent {
  Size size;
  double pixel_aspect = 1;  ///< The displayed width of a pixel over its height.
  Rate rate;
  std::int64_t first = 0;  ///< How many frames at `rate` lie between time 0 and the clip.
  std::int64_t frames = 0;
  double loop_period = 0;  ///< In seconds; 0 without --loop.

  double time_of(std::int64_t frame) const { return rate.time_of(first + frame); }
};

/// Packed rows in the caller's memory, top row first. Only `frame` is required.
struct PlaybackImages {
  Size size;                   ///< In square pixels, and in the clip's proportions.
  std::span<std::byte> frame;  ///< 8-bit sRGB, as RGBA with straight alpha.
  std::span<std::byte> clean;  ///< The same, before the haze.
  std::span<std::byte> mask;   ///< One byte a pixel: 255 where the haze is full.
};

/// Draws a clip for a screen: any frame, at any size, with its input and mattes read as render_clip
/// reads them. The settings may change with every call. The files stay open until one of the
/// parameters that read them does, and only a bounded number of their frames is kept. Calls from
/// several threads take turns.
class HAZEGEN_API Playback {
 public:
  /// The outputs are never written, but their format can decide the clip's size and length.
  explicit Playback(const ClipOutputs& outputs = {}, const Execution& execution = {});
  Playback(Playback&& other) noexcept;
  Playback& operator=(Playback&& other) noexcept;
  ~Playback();

  /// Throws UsageError for settings that make no clip or that read a pipe, and Error for an
  /// unreadable input.
  ClipExtent extent(const Settings& settings);

  /// Draws one frame, counted from 0. Throws as `extent` does, and UsageError for a frame outside
  /// the clip or a buffer that is too small.
  void draw(const Settings& settings, std::int64_t frame, const PlaybackImages& images);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hazegen
