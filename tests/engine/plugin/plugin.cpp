#include <hazegen/engine.h>

#include <numeric>
#include <vector>

/// Draws a frame of the desert, and returns the sum of its samples.
extern "C" HAZEGEN_API long draw_and_sum() {
  constexpr hazegen::Size kSize{48, 27};
  std::vector<unsigned char> pixels(3 * kSize.area());
  hazegen::Engine().draw(
      hazegen::Settings(), 1, {},
      {.frame = hazegen::ImageView::interleaved(pixels.data(), kSize, hazegen::kRgb8)});
  return std::accumulate(pixels.begin(), pixels.end(), 0L);
}
