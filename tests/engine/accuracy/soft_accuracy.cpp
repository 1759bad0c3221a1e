// Prints the PSNR of one ray, and of soft heat, against the mean of many rays through the lens and
// the exposure. The picture is packed 8-bit RGB on stdin.
//   soft_accuracy WIDTH STRENGTH DIFFUSION SHUTTER
#include <hazegen/engine.h>

#include <cmath>
#include <iostream>
#include <iterator>
#include <numbers>
#include <string>
#include <vector>

namespace {

using Samples = std::vector<float>;

constexpr int kRays = 128;
constexpr double kTime = 1;

double psnr(const Samples& frame, const Samples& exact) {
  double squares = 0;
  for (size_t i = 0; i < frame.size(); ++i) squares += std::pow(frame[i] - exact[i], 2);
  return 10 * std::log10(255.0 * 255 * static_cast<double>(frame.size()) / squares);
}

}  // namespace

int main(int argc, char** argv) try {
  using hazegen::Settings;
  if (argc != 5) throw hazegen::UsageError("usage: soft_accuracy WIDTH STRENGTH DIFFUSION SHUTTER");
  const Settings soft =
      Settings().set("strength", argv[2]).set("diffusion", argv[3]).set("shutter", argv[4]);
  const Settings one_ray = Settings(soft).set("diffusion", 0).set("shutter", 0);
  const double diffusion = soft.params().haze.diffusion.value_or(0);
  const double shutter = soft.params().haze.shutter.value_or(0);

  const std::vector<unsigned char> image(std::istreambuf_iterator<char>(std::cin), {});
  const int width = std::max(std::stoi(argv[1]), 1);
  const hazegen::Size size{width, static_cast<int>(image.size() / 3 / width)};
  const hazegen::Engine engine;
  const auto draw = [&](const Settings& settings, double time) {
    std::vector<unsigned char> frame(image.size());
    engine.draw(settings, time,
                {.image = hazegen::ConstImageView::interleaved(image.data(), size, hazegen::kRgb8)},
                {.frame = hazegen::ImageView::interleaved(frame.data(), size, hazegen::kRgb8)});
    return Samples(frame.begin(), frame.end());
  };

  // Moving the air by the anchor is moving the ray across the lens. The rays lie on a sunflower
  // spiral, and their times step by the plastic number's reciprocal, which is unrelated to its
  // angle.
  constexpr double kGoldenAngle = 2 * std::numbers::pi * (2 - std::numbers::phi);
  constexpr double kTimeStep = 0.7548777;
  Samples mean(image.size());
  for (int ray = 0; ray < kRays; ++ray) {
    const double radius = diffusion * std::sqrt((ray + 0.5) / kRays);
    const double angle = ray * kGoldenAngle;
    const Samples frame =
        draw(Settings(one_ray)
                 .set("anchor-x", radius * std::cos(angle))
                 .set("anchor-y", radius * std::sin(angle) * size.width / size.height),
             kTime + (std::fmod(ray * kTimeStep, 1) - 0.5) * shutter);
    for (size_t i = 0; i < mean.size(); ++i) mean[i] += frame[i] / kRays;
  }
  std::cout << "one_ray=" << psnr(draw(one_ray, kTime), mean)
            << " soft=" << psnr(draw(soft, kTime), mean) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
