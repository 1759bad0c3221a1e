#include <hazegen/hazegen.h>

#include <cmath>

#include "tests/support/checks.h"

namespace hazegen::test {

TEST_CASE("settings resolve their layers, and copies are independent") {
  Settings settings;
  settings.set("strength", 0.02).add_preset("sine");
  Settings copy = settings;
  copy.set("strength", "0:0,1:0.01");
  CHECK(settings.get("haze") == "sine");
  CHECK(settings.get("strength") == "0.02");
  CHECK(copy.get("strength") == "0:0,1:0.01");
}

TEST_CASE("a refused value leaves the settings as they were") {
  Settings settings;
  settings.set("speed", 2);
  for (const double bad : {std::nan(""), HUGE_VAL, -1.0}) {
    check_refused([&] { settings.set("speed", bad); }, {"speed", "0 to 100"});
  }
  check_refused([&] { settings.get("speeed"); }, {"'speed'"});
  CHECK(settings.get("speed") == "2");
}

TEST_CASE("saving a preset replaces a file only when told to") {
  const Scratch folder;
  const std::string file = folder.write("look.toml", "# mine");
  const Settings settings = Settings().set("seed", 9);
  CHECK_THROWS_AS(settings.save_preset(file), Error);
  CHECK(folder.read("look.toml") == "# mine");
  settings.save_preset(file, true);
  CHECK(Settings().add_preset(file).get("seed") == "9");
  check_refused([&] { Settings().add_preset(file).save_preset(file, true); }, {"reads"});
}

TEST_CASE("a number of any type means what it was written as") {
  CHECK(Settings().set("blur", 0.05F).get("blur") == "0.05");
  CHECK(Settings().set("blur", 0.0001F).get("blur") == "0.0001");
  CHECK(Settings().set("seed", 4294967295U).get("seed") == "4294967295");
  CHECK(Settings().set("seed", 0).get("seed") == "0");
  CHECK(Settings().set("loop", true).get("loop") == "true");
}

}  // namespace hazegen::test
