#include <algorithm>

#include "cli/json.h"
#include "hazegen/presets.h"
#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

cli::Json listed(const std::string& command) {
  return cli::Json::parse(shell_output(Scratch(), "hazegen " + command + " --json"));
}

}  // namespace

TEST_CASE("bench runs each target that info lists, and says so") {
  cli::Json targets = listed("info").at("targets");
  REQUIRE(!targets.empty());
  targets.push_back("reference");
  for (const std::string target : targets) {
    const cli::Json figures = listed(
        "bench --preset classic --size 64x36 --duration 0.1 --threads 1 --codec vp9 --target " +
        target);
    CHECK(figures.at("target") == target);
    CHECK(figures.at("frames") == 3);
    CHECK(figures.at("threads") == 1);
    CHECK(figures.at("fps") == 3 / figures.at("seconds").get<double>());
  }
}

TEST_CASE("info lists every codec that can be written") {
  CHECK(listed("info").at("codecs").dump() ==
        R"(["h264","hevc","vp9","prores","prores4444","ffv1"])");
}

TEST_CASE("params lists the table") {
  const cli::Json params = listed("params");
  const std::string text = shell_output(Scratch(), "hazegen params");
  REQUIRE(params.size() == param_table().size());
  for (size_t i = 0; i < params.size(); ++i) {
    const ParamSpec& param = param_table()[i];
    CHECK(params[i].at("name") == std::string(param.name));
    CHECK(params[i].value("max", 0.0) == param.max);
    CHECK(contains(text, "  " + std::string(param.name) + ' '));
  }
}

TEST_CASE("presets lists each with its description and values") {
  const cli::Json presets = listed("presets");
  REQUIRE(presets.size() == built_in_preset_names().size());
  const auto circle = std::find_if(presets.begin(), presets.end(), [](const cli::Json& preset) {
    return preset.at("name") == "circle";
  });
  REQUIRE(circle != presets.end());
  CHECK(circle->at("parameters").at("blur") == 0.003);
  CHECK(contains(shell_output(Scratch(), "hazegen presets"), load_preset("circle")->description));
}

}  // namespace hazegen::test
