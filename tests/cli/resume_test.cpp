#include <csignal>
#include <map>

#include "tests/cli/sweeps.h"

namespace hazegen::test {
namespace {

using FileTimes = std::map<std::string, std::filesystem::file_time_type>;

FileTimes clip_times(const Scratch& folder) {
  FileTimes times;
  for (const std::string& file : folder.files()) {
    if (file.ends_with(".y4m")) times[file] = std::filesystem::last_write_time(folder / file);
  }
  return times;
}

void check_run_says(const Scratch& folder, const std::string& script, std::string_view summary) {
  const std::string log = shell_output(folder, "{ " + script + "; } 2>&1");
  CHECK_MESSAGE(contains(log, summary), log);
}

}  // namespace

TEST_CASE("a second run does only what is missing, from any folder") {
  const Scratch folder;
  const std::string sweep =
      kTinySweep + "--vary seed=1,2 --out 'out/{seed}.y4m' --flow-out 'out/{seed}/%d.flo'";
  check_run_says(folder, sweep, "Rendered 2 and skipped 0");
  const FileTimes first = clip_times(folder);
  check_run_says(folder, sweep + " -y --threads 1", "Rendered 0 and skipped 2");
  CHECK(clip_times(folder) == first);

  check_run_says(folder, "rm out/2/1.flo; " + sweep, "Rendered 1 and skipped 1");
  CHECK(folder.has("out/2/1.flo"));
  check_run_says(folder,
                 "cp -a out copy; cd copy; " + kTinySweep +
                     "--vary seed=0:2 --out '{seed}.y4m' --flow-out '{seed}/%d.flo'",
                 "Rendered 1 and skipped 2");
  CHECK(manifest_jobs(folder, "copy").at(2).at("index") == 2);
}

TEST_CASE("a stale, cut or foreign file is never taken as finished, nor replaced without -y") {
  const Scratch folder;
  folder.write("in.ppm", "P3 1 1 255 9 9 9\n");
  folder.write("look.toml", "speed = 2");
  std::string sweep =
      kTinySweep + "--preset look.toml --input in.ppm --vary seed=1 --out 'out/{seed}.y4m'";
  shell_output(folder, sweep);

  SUBCASE("a flag") { sweep += " --strength 0.01"; }
  SUBCASE("another output") { sweep += " --clean-out out/clean.y4m"; }
  SUBCASE("a preset's contents") { folder.write("look.toml", "speed = 3"); }
  SUBCASE("an input's contents") { folder.write("in.ppm", "P3 1 1 255 7 7 7\n"); }
  SUBCASE("an input of the same name, size and time") {
    folder.write("other/in.ppm", "P3 1 1 255 7 7 7\n");
    shell_output(folder, "touch -r in.ppm other/in.ppm");
    sweep += " --input other/in.ppm";
  }
  SUBCASE("a cut clip") { shell_output(folder, "truncate -s 100 out/1.y4m"); }
  SUBCASE("no manifest") { shell_output(folder, "rm out/manifest.json"); }

  const FileTimes before = clip_times(folder);
  check_refused(run_shell(folder, sweep), {"'out/1.y4m' already exists", "-y"});
  CHECK(clip_times(folder) == before);
  check_run_says(folder, sweep + " -y", "Rendered 1 and skipped 0");
  check_run_says(folder, sweep, "Rendered 0 and skipped 1");
}

TEST_CASE("someone else's manifest or page is left alone") {
  for (const char* const name : {"out/index.html", "out/manifest.json"}) {
    const Scratch folder;
    folder.write(name, R"({"jobs": [{"mine": true}]})");
    const std::string sweep = kTinySweep + "--vary seed=1 --out 'out/{seed}.y4m'";
    check_refused(run_shell(folder, sweep), {name});
    CHECK(folder.files() == std::vector<std::string>{name});
    shell_output(folder, sweep + " -y");
    CHECK(manifest_jobs(folder).size() == 1);
  }
  const Scratch folder;
  folder.write("manifest.json", R"({"generator": "hazegen", "format": 2})");
  check_refused(run_shell(folder, kTinySweep + "-y --vary seed=1 --out a.y4m"), {"newer"});
}

TEST_CASE("a job killed just as its files took their names is finished") {
  const Scratch folder;
  const std::string sweep = kTinySweep + "--vary seed=1 --out 'out/{seed}.y4m'";
  shell_output(folder, sweep);
  cli::Json staged = manifest_jobs(folder).at(0);
  staged["status"] = "pending";
  folder.write("out/.manifest.journal", '\n' + staged.dump() + "\n{\"index\": 0, \"fi");
  check_run_says(folder, "rm out/manifest.json; " + sweep, "Rendered 0 and skipped 1");
  CHECK(count_with_status(manifest_jobs(folder), "done") == 1);
}

TEST_CASE("a stopped sweep completes when run again, and renders nothing twice") {
  for (const int signal : {SIGKILL, SIGINT}) {
    const Scratch folder;
    const std::string sweep =
        kTinySweep + "--duration 0.5 --threads 2 --vary seed=1:60 --out 'out/{seed}.y4m'";
    Process first(folder, {"bash", "-c", "exec " + sweep});
    REQUIRE(wait_until([&] { return folder.has("out/3.y4m"); }));
    first.send(signal);
    CHECK(first.wait().status == (signal == SIGKILL ? -SIGKILL : 130));
    const FileTimes finished = clip_times(folder);
    CHECK(manifest_jobs(folder).size() == 60);

    check_run_says(folder, sweep, "skipped " + std::to_string(finished.size()) + " finished");
    const FileTimes all = clip_times(folder);
    for (const auto& [file, time] : finished) CHECK(all.at(file) == time);
    CHECK(count_with_status(manifest_jobs(folder), "done") == 60);
    CHECK(folder.files().size() == 60 + 3);
  }
}

}  // namespace hazegen::test
