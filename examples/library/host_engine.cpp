// Hosts the engine alone: puts a plume on stripes, on threads that it lends, and writes hazed.pgm.
#include <hazegen/engine.h>

#include <fstream>
#include <iostream>
#include <thread>
#include <vector>

int main() try {
  constexpr hazegen::Size kSize{320, 180};
  std::vector<unsigned char> stripes(kSize.area());
  for (size_t i = 0; i < stripes.size(); ++i) stripes[i] = i % 16 < 8 ? 40 : 215;
  std::vector<unsigned char> hazed(stripes.size());
  const hazegen::FrameInputs inputs{
      .image = hazegen::ImageView::planar(stripes.data(), kSize, hazegen::kGrey8)};
  const hazegen::FrameOutputs outputs{
      .frame = hazegen::ImageView::planar(hazed.data(), kSize, hazegen::kGrey8)};

  // A real host lends its pool.
  const hazegen::Threads threads{2, [](int tasks, const std::function<void(int)>& task) {
                                   std::vector<std::jthread> running(tasks);
                                   for (int i = 0; i < tasks; ++i)
                                     running[i] = std::jthread(task, i);
                                 }};

  const hazegen::Engine engine;
  hazegen::Settings settings;
  settings.add_preset("fire");
  for (int frame = 0; frame < 30; ++frame) {
    settings.set("strength", frame * 0.0002);  // As a slider would.
    engine.draw(settings, frame / 30.0, inputs, outputs, threads);
  }

  std::ofstream file("hazed.pgm", std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file << "P5 " << kSize.width << ' ' << kSize.height << " 255\n";
  file.write(reinterpret_cast<const char*>(hazed.data()), std::ssize(hazed));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
