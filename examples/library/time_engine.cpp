// Times the engine on one thread, with `strength` kept and with it set anew for each frame. Prints
// one line of JSON.
//   time_engine WIDTH HEIGHT FRAMES
#include <hazegen/engine.h>

#include <chrono>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

namespace {

template <class Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void time_source(const std::string& name, const hazegen::FrameInputs& inputs,
                 const hazegen::FrameOutputs& outputs, int frames) {
  constexpr double kStrength = 0.001;
  const hazegen::Engine engine;
  const hazegen::Settings kept = hazegen::Settings().set("strength", kStrength);
  hazegen::Settings changing = kept;
  const double first = seconds_for([&] { engine.draw(kept, 0, inputs, outputs); });

  // The two take turns, so that drift hits both alike. The change is too small to add any work.
  double kept_seconds = 0;
  double changing_seconds = 0;
  for (int frame = 1; frame <= frames; ++frame) {
    kept_seconds += seconds_for([&] { engine.draw(kept, frame / 30.0, inputs, outputs); });
    changing_seconds += seconds_for([&] {
      changing.set("strength", kStrength + frame * 1e-9);
      engine.draw(changing, (frame + 0.5) / 30, inputs, outputs);
    });
  }
  std::cout << '"' << name << "_first_seconds\": " << first << ", \"" << name
            << "_kept_fps\": " << frames / kept_seconds << ", \"" << name
            << "_changing_fps\": " << frames / changing_seconds;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) throw hazegen::UsageError("usage: time_engine WIDTH HEIGHT FRAMES");
  const hazegen::Size size{std::stoi(argv[1]), std::stoi(argv[2])};
  const int frames = std::stoi(argv[3]);
  const auto image = std::make_shared<std::vector<unsigned char>>(3 * size.area());
  std::iota(image->begin(), image->end(), 0);
  std::vector<unsigned char> frame(image->size());
  const auto view_of = [&](std::vector<unsigned char>& pixels) {
    return hazegen::ImageView::interleaved(pixels.data(), size, hazegen::kRgb8);
  };

  std::cout << '{';
  time_source("scene", {}, {.frame = view_of(frame)}, frames);
  std::cout << ", ";
  time_source("image", {.image = {view_of(*image), image}}, {.frame = view_of(frame)}, frames);
  std::cout << "}\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
