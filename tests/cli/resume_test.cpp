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
    sweep.insert(sweep.find("in.ppm"), "other/");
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

TEST_CASE("with -y a job's stale frames go, and no other file does") {
  const Scratch folder;
  const std::string sweep =
      kTinySweep + "--fps 10 --vary seed=1 --out 'out/{seed}.y4m' --mask-out 'out/##.png' ";
  shell_output(folder, sweep + "--duration 0.6");
  // One is retouched, and the other looks as old as the job's own.
  shell_output(folder, "touch -d tomorrow out/04.png; cp -p out/00.png out/06.png");

  SUBCASE("at once") {}
  SUBCASE("after a run that failed") {
    CHECK(run_shell(folder, "ulimit -f 8; " + sweep + "-y --size 640x360").status == 1);
  }
  shell_output(folder, sweep + "-y --start 0.1 --duration 0.2");
  CHECK(shell_output(folder, "cd out; echo *.png") == "01.png 02.png 04.png 06.png\n");
  check_run_says(folder, sweep + "--start 0.1 --duration 0.2", "Rendered 0 and skipped 1");
}

TEST_CASE("a stale frame stays without -y, or if the sweep reads it") {
  const Scratch folder;
  const std::string sweep = kTinySweep + "--fps 10 --out 'out/{index}/%d.png' ";
  shell_output(folder, sweep + "--vary seed=1 --start 0.1 --duration 0.2");
  SUBCASE("without -y") {
    check_run_says(folder, sweep + "--vary seed=1", "later frames remain");
    CHECK(folder.has("out/0/1.png"));
  }
  SUBCASE("an input") {
    shell_output(folder, sweep + "-y --vary holdout=,out/0/2.png");
    CHECK(!folder.has("out/0/1.png"));
  }
  CHECK(folder.has("out/0/2.png"));
}

TEST_CASE("a job resumes though its video has more frames than its rate and length imply") {
  const Scratch folder;
  shell_output(folder,
               "ffmpeg -v error -f lavfi -i testsrc2=s=64x36:r=100:d=0.3 -vf "
               "'setpts=if(lt(N\\,20)\\,N\\,N*20-380)' -fps_mode passthrough in.mp4");
  const std::string sweep =
      "hazegen sweep --input in.mp4 --duration 0.5 --vary seed=1 --out 'out/{seed}/%d.png'";
  check_run_says(folder, sweep, "Rendered 1 and skipped 0");
  check_run_says(folder, sweep, "Rendered 0 and skipped 1");
  check_run_says(folder, "rm out/1/0.png; " + sweep, "Rendered 1 and skipped 0");
}

TEST_CASE("equal sweeps started at once share the jobs, and leave all finished") {
  const Scratch folder;
  const std::string sweep = kTinySweep + "--vary seed=1:40 --out 'out/{seed}/%d.png'";
  const std::string log = shell_output(folder, "for i in 1 2 3; do " + sweep + R"sh( -v 2>$i.log &
    sweeps+=($!); done
    for sweep in "${sweeps[@]}"; do wait "$sweep"; done
    cat ./*.log | grep frames=)sh");
  CHECK(std::ranges::count(log, '\n') == 40);
  CHECK(count_with_status(manifest_jobs(folder), "done") == 40);
  check_run_says(folder, sweep, "Rendered 0 and skipped 40");
  CHECK(shell_output(folder, "find . -name '.hazegen*'").empty());
}

TEST_CASE("names that are not UTF-8 are told apart, and their commands run") {
  const Scratch folder;
  for (const char* const name : {"caf\xe8.ppm", "caf\xe9.ppm", "caf\xc3\xa9.ppm"}) {
    folder.write(name, "P3 1 1 255 9 9 9\n");
  }
  const std::string sweep = kTinySweep + "--vary 'input=*.ppm' --out 'out/{input}.y4m'";
  check_run_says(folder, sweep, "Rendered 3 and skipped 0");
  check_run_says(folder, sweep, "Rendered 0 and skipped 3");
  const cli::Json jobs = manifest_jobs(folder);
  CHECK(count_with_status(jobs, "done") == 3);
  CHECK(contains(jobs.at(0).at("command").get<std::string>(), "caf\xc3\xa9.y4m"));
  CHECK(jobs.at(2).at("file_url") == "caf%E9.y4m");
  shell_output(folder, "rm -r out; " + jobs.at(2).at("command").get<std::string>());
  CHECK(folder.has("out/caf\xe9.y4m"));
}

TEST_CASE("a manifest that 0.1.0 wrote keeps every job, with its version and its parameters") {
  const Scratch folder;
  cli::Json old =
      cli::Json::parse(read_file(HAZEGEN_SOURCE_DIR "/tests/cli/manifest-by-0.1.0.json"));
  SUBCASE("as written") {}
  SUBCASE("once a default has changed") { old["defaults"]["wind"] = 0.125; }
  folder.write("out/manifest.json", old.dump());
  shell_output(folder, kTinySweep + "--vary seed=7 --out 'out/{seed}.y4m'");

  const cli::Json now = cli::Json::parse(folder.read("out/manifest.json"));
  REQUIRE(now.at("jobs").size() == 4 + 1);
  for (const cli::Json& was : old.at("jobs")) {
    const auto job = std::ranges::find_if(
        now.at("jobs"), [&](const cli::Json& each) { return each.at("file") == was.at("file"); });
    REQUIRE((job != now.at("jobs").end()));
    CHECK(job->at("version") == "0.1.0");
    for (const auto& item : was.items()) {
      if (item.key() != "parameters") CHECK(job->at(item.key()) == item.value());
    }
    for (const auto& item : old.at("defaults").items()) {
      CHECK(job->at("parameters").value(item.key(), now.at("defaults").at(item.key())) ==
            was.at("parameters").value(item.key(), item.value()));
    }
    CHECK(contains(folder.read("out/index.html"), was.at("file").get<std::string>()));
  }
}

TEST_CASE("the stale frames of a job that 0.1.0 ran are removed too") {
  const Scratch folder;
  const std::string old = read_file(HAZEGEN_SOURCE_DIR "/tests/cli/manifest-by-0.1.0.json");
  folder.write("out/manifest.json", old);
  folder.write("good.ppm", "P3 1 1 255 9 9 9\n");
  folder.write("out/good_1/0002.png", "the third of three frames");
  const std::string receipt = manifest_jobs(folder).at(0).at("resume");
  const std::string written = receipt.substr(receipt.rfind(' ') + 1);
  shell_output(folder,
               "touch -d @" + written.substr(0, 10) + '.' + written.substr(10) +
                   " out/good_1/0002.png; " + kTinySweep +
                   "-y --duration 0.05 --vary input=good.ppm --out 'out/{input}_1/%04d.png'");
  CHECK(shell_output(folder, "ls out/good_1") == "0000.png\n0001.png\n");
}

}  // namespace hazegen::test
