// The C++ call that Haze.apply makes, with its own clock. The benchmark loads it into Python, so
// that the two take turns on the same pixels.
#include <hazegen/engine.h>

#include <chrono>

/// The seconds that one 8-bit RGB frame takes.
extern "C" HAZEGEN_API double time_apply(void* image, void* frame, int width, int height,
                                         const char* strength, double time) {
  static const hazegen::Engine engine;
  hazegen::Settings settings;
  settings.set("strength", strength).for_image().params();  // Resolved before the clock starts.
  const auto view_of = [&](void* pixels) {
    return hazegen::ImageView::interleaved(pixels, {width, height}, hazegen::kRgb8);
  };
  const auto start = std::chrono::steady_clock::now();
  engine.draw(settings, time, {.image = view_of(image)}, {.frame = view_of(frame)});
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}
