#include "config/layers.h"

#include "tests/support/checks.h"

namespace hazegen::test {

TEST_CASE("the base layer follows the source") {
  CHECK(make_look({}).params() == make_look({"noon"}).params());
  CHECK(make_look({}, {{"scene", "classic"}}).params() == make_look({"classic-blue"}).params());
  CHECK(make_look({}, {{"scene", "stripes"}}).params() == Params{{.scene = Scene::kStripes}});
  CHECK(make_look({}, {{"input", "a.png"}}).params() == Params{{.input = "a.png"}});
  CHECK(make_look({}, {{"scene", "classic"}, {"input", "a.png"}}).params() ==
        Params{{.input = "a.png", .scene = Scene::kClassic}});
}

TEST_CASE("presets apply in order, and values go on top whenever they were set") {
  CHECK(make_look({"sine", "voronoi"}).params().haze.field == Haze::kVoronoi);
  CHECK(make_look({"voronoi", "sine"}).params().haze.field == Haze::kSine);

  Layers layers;
  layers.set("strength", "0:0,1:0.02");
  layers.add_preset("sine");
  CHECK(layers.resolve().get(find_param("strength")) == "0:0,1:0.02");
  layers.set("strength", "0.03");
  CHECK(layers.resolve().get(find_param("strength")) == "0.03");
}

TEST_CASE("a haze preset means the same on any source") {
  for (const char* const preset : {"sine", "voronoi", "dungeon", "circle", "underwater"}) {
    const Look on_input = make_look({preset}, {{"input", "a.png"}});
    for (const char* const scene : {"desert", "classic", "stripes"}) {
      const Look on_scene = make_look({preset}, {{"scene", scene}});
      for (const char* const name :
           {"haze", "strength", "speed", "direction", "mask", "mask-invert", "blur", "dispersion",
            "mirage", "filter", "edge"}) {
        INFO(std::string(preset), " on ", std::string(scene), ": ", std::string(name));
        CHECK(on_scene.get(find_param(name)) == on_input.get(find_param(name)));
      }
    }
  }
}

TEST_CASE("a rule that spans parameters waits for the last layer") {
  CHECK_NOTHROW(make_look({}, {{"inner-scale", "0.5"}, {"outer-scale", "0.6"}}));
  check_refused(
      [] {
        make_look({}, {{"inner-scale", "0.5"}, {"outer-scale", "0.4"}});
      },
      {"--inner-scale"});
}

}  // namespace hazegen::test
