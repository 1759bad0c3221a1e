// Keyframes that jobs share are stored once, and read as they always were.
#include "sweep/manifest.h"

#include "hazegen/sweep.h"
#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

std::string long_keyframes(const std::string& value) {
  std::string keys = "0:0";
  for (int i = 1; i < 100; ++i) keys += ',' + std::to_string(i) + ':' + value;
  return keys;
}

int count_in(const std::string& text, const std::string& part) {
  int count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

}  // namespace

TEST_CASE("shared keyframes are stored once, and every job keeps its own values") {
  const Scratch folder;
  const std::string first = long_keyframes("0.125");
  const std::string second = long_keyframes("0.25");
  const Json usual = Params{}.turbulence.wind;
  std::map<char, Json> winds;
  const auto run = [&](char name, const Json& wind, const std::string& seeds) {
    winds[name] = wind;
    Settings settings = Settings().set("scene", "stripes").set("size", "16x16");
    if (wind.is_string()) settings.set("wind", wind.get<std::string>());
    SweepReport report =
        render_sweep({.settings = settings,
                      .outputs = {.out = folder / (name + ("{seed}" + std::string(".png")))},
                      .vary = {"seed=" + seeds}});
    Json manifest = Json::parse(folder.read("manifest.json"));
    CHECK(manifest.at("format") == 1);
    for (const Json& job : manifest.at("jobs")) {
      const std::string file = job.at("file");
      CHECK(job.at("parameters").value("wind", manifest["defaults"]["wind"]) == winds[file[0]]);
      CHECK(Manifest(folder.path()).entry_for(file)["parameters"].value("wind", usual) ==
            winds[file[0]]);
    }
    return report;
  };

  run('a', first, "1:3");
  CHECK(count_in(folder.read("manifest.json"), first) == 1);
  run('b', usual, "1:2");
  CHECK(count_in(folder.read("manifest.json"), first) == 1);
  run('c', second, "1:4");
  CHECK(count_in(folder.read("manifest.json"), second) == 1);
  for (const std::string& keys : {first, second}) {
    CHECK(count_in(folder.read("index.html"), keys) == 1);
  }

  Json older = Json::parse(folder.read("manifest.json"));
  older["version"] = "0.1.9";
  folder.write("manifest.json", older.dump());
  CHECK(run('a', first, "1:3").skipped == 3);
}

TEST_CASE("a command and a varied value keep their keyframes in the manifest") {
  const Scratch folder;
  const std::string keys = long_keyframes("0.125");
  Manifest manifest(folder.path());
  Json jobs;
  for (int i = 0; i < 2; ++i) {
    jobs.push_back({{"index", i},
                    {"file", std::to_string(i)},
                    {"varied", {{"wind", keys}}},
                    {"parameters", {{"wind", keys}}},
                    {"command", "hazegen --wind " + keys + "  --out " + std::to_string(i)}});
    manifest.record(jobs.back());
  }
  manifest.publish();
  CHECK(Json::parse(folder.read("manifest.json")).at("jobs") == jobs);
  CHECK(count_in(folder.read("index.html"), keys) == 1);
}

}  // namespace hazegen::test
