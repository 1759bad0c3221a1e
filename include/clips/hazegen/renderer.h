#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "hazegen/clip.h"
#include "hazegen/settings.h"

namespace hazegen {

/// The order of a pixel's samples. Alpha is straight, not premultiplied.
enum class Channels { kRgb, kRgba, kBgr, kBgra };

/// An interleaved image in the caller's memory, top row first.
struct ImageLayout {
  int width = 0;
  int height = 0;
  Channels channels = Channels::kRgb;
  int depth = 8;  ///< Bits per sample: 8, 16 in the machine's byte order, or 32 for floats.
  std::size_t stride = 0;  ///< Bytes from one row to the next; 0 packs the rows.
};

/// An Engine with fixed settings, threads of its own, and mattes and an overlay read from their
/// files. A frame depends only on the settings, its time and its image, so frames may be drawn in
/// any order, and from several threads at once.
class HAZEGEN_API Renderer {
 public:
  /// The layout gives the size. Throws UsageError, or Error for an unreadable matte.
  Renderer(const Settings& settings, const ImageLayout& layout, const Execution& execution = {});
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  /// Draws the scene and its haze at a time in seconds. Throws UsageError for a time out of range
  /// or a buffer that is too small.
  void render(double time, std::span<std::byte> out) const;

  /// Puts the haze on `image`, as `--input` does. `out` may be the same memory.
  void apply(double time, std::span<const std::byte> image, std::span<std::byte> out) const;

  /// The instruction set that runs.
  std::string target() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hazegen
