// Each call of the API once. Writes scene.ppm, stripes.ppm and desert.mp4 in the working folder.
#include <hazegen/hazegen.h>

#include <fstream>
#include <iostream>
#include <vector>

namespace {

constexpr hazegen::ImageLayout kLayout{.width = 320, .height = 180};
constexpr size_t kPixelBytes = 3;

void save_ppm(const char* name, const std::vector<std::byte>& pixels) {
  std::ofstream file(name, std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file << "P6 " << kLayout.width << ' ' << kLayout.height << " 255\n";
  file.write(reinterpret_cast<const char*>(pixels.data()), std::ssize(pixels));
}

void draw_frames() {
  std::vector<std::byte> pixels(kPixelBytes * kLayout.width * kLayout.height);
  hazegen::Renderer(hazegen::Settings().add_preset("sunset"), kLayout).render(1.5, pixels);
  save_ppm("scene.ppm", pixels);

  for (size_t i = 0; i < pixels.size(); ++i) {
    pixels[i] = i / kPixelBytes % 16 < 8 ? std::byte{0} : std::byte{255};
  }
  const auto ripples = hazegen::Settings().add_preset("sine").set("strength", 0.01);
  hazegen::Renderer(ripples, kLayout).apply(1.5, pixels, pixels);
  save_ppm("stripes.ppm", pixels);
}

void write_clip() {
  hazegen::Settings settings;
  settings.set("size", "320x180").set("duration", 1).set("strength", "0:0,1:0.004");
  hazegen::ClipOutputs outputs;
  outputs.out = "desert.mp4";

  const std::stop_source stop;  // Any thread may call stop.request_stop().
  hazegen::ClipControl control;
  control.stop = stop.get_token();
  control.on_progress = [](const hazegen::Progress& progress) {
    std::cerr << '\r' << progress.frames_done << '/' << progress.frames_total;
  };
  const hazegen::ClipReport report = hazegen::render_clip(settings, outputs, {}, control);
  std::cout << "\nhazegen " << hazegen::version() << " wrote " << report.frames << " frames\n";
}

}  // namespace

int main() try {
  draw_frames();
  write_clip();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
