// Times each call of the API, and prints one line of JSON with their frames per second.
//   time_api [WIDTH HEIGHT [FRAMES [PRESET]]]
#include <hazegen/hazegen.h>

#include <chrono>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

namespace {

constexpr double kFps = 30;

double frames_per_second(int frames, const std::function<void(double)>& draw) {
  draw(0);  // The first frame bakes what the others share.
  const auto start = std::chrono::steady_clock::now();
  for (int frame = 1; frame <= frames; ++frame) draw(frame / kFps);
  return frames / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main(int argc, char** argv) try {
  const auto argument = [&](int index, const char* otherwise) {
    return std::string(index < argc ? argv[index] : otherwise);
  };
  const std::string width = argument(1, "1920");
  const std::string height = argument(2, "1080");
  const int frames = std::stoi(argument(3, "150"));
  hazegen::Settings settings;
  if (argc > 4) settings.add_preset(argv[4]);
  settings.set("size", width + 'x' + height).set("duration", frames / kFps);

  const hazegen::ImageLayout layout{.width = std::stoi(width), .height = std::stoi(height)};
  const hazegen::Renderer renderer(settings, layout);
  std::vector<std::byte> image(size_t{3} * layout.width * layout.height);
  std::vector<std::byte> hazed(image.size());
  const double render = frames_per_second(frames, [&](double t) { renderer.render(t, image); });
  const double apply =
      frames_per_second(frames, [&](double t) { renderer.apply(t, image, hazed); });

  hazegen::ClipOutputs outputs;
  outputs.out = "/dev/null";
  const hazegen::ClipReport report = hazegen::render_clip(settings, outputs);
  std::cout << R"({"target": ")" << renderer.target() << R"(", "render_fps": )" << render
            << R"(, "apply_fps": )" << apply << R"(, "clip_fps": )"
            << static_cast<double>(report.frames) / report.seconds << "}\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
