// Lengths in pixels, on images in memory.
#include "tests/engine/images.h"
#include "tests/support/checks.h"

namespace hazegen::test {

TEST_CASE("a length in pixels follows the size of each image") {
  const Settings in_pixels = Settings().set("strength", "2px");
  for (const int width : {32, 128, 32}) {
    Image image = noise_image(kRgb8, 1, {width, 20});
    CHECK(hazed(in_pixels, image) == hazed(Settings().set("strength", 2.0 / width), image));
  }
}

TEST_CASE("settings that hold pixels give no moment until they know the frame") {
  for (const auto& [name, value] : {std::pair{"rise", "8px"}, std::pair{"plume", "x=8px"}}) {
    const Settings settings = Settings().set(name, value);
    CHECK(settings.needs_frame_size());
    check_refused([&] { settings.at(0); }, {"in pixels", "for_frame"});
    CHECK(!settings.for_frame({64, 32}).needs_frame_size());
    CHECK(settings.for_frame({64, 32}).get(name) == value);
  }
  CHECK(!Settings().set("rise", "8px").set("rise", 0.1).needs_frame_size());

  Settings framed = Settings().set("rise", "8px").for_frame({64, 32});
  CHECK(framed.for_image().at(2).motion("rise").now == doctest::Approx(0.25));
  CHECK(framed.set("horizon", "8px").params().world.horizon == 0.25);
  check_refused([&] { framed.set("horizon", "32px"); }, {"1.6 to 30.4px"});
}

}  // namespace hazegen::test
