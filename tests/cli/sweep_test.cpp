#include "tests/cli/sweeps.h"

namespace hazegen::test {

TEST_CASE("a sweep's clips are those of single runs, and the manifest says how to make each") {
  const Scratch folder;
  shell_output(folder, kTinySweep +
                           "--vary strength=0.02:0.06:3 --vary seed=1,2 "
                           "--out 'out/{strength}_{seed}.mp4' --flow-out 'out/{index}/%d.flo'");
  shell_output(folder, "hazegen" + kTinyClip + "--strength 0.04 --seed 2 --out single.mp4");
  const std::string single = frame_digests(folder, "single.mp4");
  CHECK(frame_digests(folder, "out/0.04_2.mp4") == single);
  CHECK(frame_digests(folder, "out/0.06_2.mp4") != single);
  CHECK(folder.has("out/5/2.flo"));

  CHECK(cli::Json::parse(folder.read("out/manifest.json")).at("format") == 1);
  const cli::Json jobs = manifest_jobs(folder);
  CHECK(count_with_status(jobs, "done") == 6);
  const cli::Json& job = jobs.at(3);
  CHECK(job.at("file") == "0.04_2.mp4");
  CHECK(job.at("flow-out") == "3/%d.flo");
  CHECK(job.at("varied") == cli::Json{{"strength", 0.04}, {"seed", 2}});
  CHECK(job.at("parameters").at("haze") == "fbm");
  CHECK(job.at("seconds").is_number());
  const Scratch elsewhere;
  shell_output(elsewhere, job.at("command"));
  CHECK(frame_digests(elsewhere, "out/0.04_2.mp4") == single);
}

TEST_CASE("a dry run writes nothing, and its commands give the same frames whatever the names") {
  const Scratch folder;
  const std::string input = "--it's $(touch x) \"a\"\n<!--b";
  folder.write(input + ".ppm", "P3 2 2 255 0 0 0 255 0 0 0 255 0 0 0 255\n");
  folder.write("my look.toml", "haze = 'sine'\nstrength = 0\nspeed = 3");
  const std::string sweep =
      kTinySweep +
      "--strength 0.1 --no-loop --vary \"input=$(echo *.ppm)\" "
      "--vary 'preset=voronoi,my look.toml' --vary wind=-0.1 --vary mask-invert=true ";
  const std::string commands =
      shell_output(folder, sweep + "--out 'dry/{input}{preset}.y4m' --dry-run");
  CHECK(std::ranges::count(commands, '\n') == 2);
  CHECK(folder.files().size() == 2);

  shell_output(folder, commands + sweep + "--out 'out/{input}{preset}.y4m'");
  CHECK(shell_output(folder, "diff -r dry out | grep -v 'Only in out: [.im]' || true").empty());
  CHECK(folder.has("dry/--it's $(touch x) \"a\"_<!--bmy look.y4m"));
  CHECK(!folder.has("x"));
  CHECK(manifest_jobs(folder).at(1).at("parameters").at("strength") == 0.1);
  CHECK(contains(folder.read("out/index.html"), "\\u003c!--b"));
  CHECK(!contains(folder.read("out/index.html"), "<!--b"));
}

TEST_CASE("samples follow their seed") {
  const auto drawn = [](const std::string& flags) {
    return shell_output(Scratch(),
                        "hazegen sweep --dry-run --samples 3 --vary speed=1:2 "
                        "--out '{speed}.png' " +
                            flags + " | grep -o -- '--out .*'");
  };
  CHECK(std::ranges::count(drawn(""), '\n') == 3);
  CHECK(drawn("--seed 4") == drawn("--seed 5 --sample-seed 4"));
  CHECK(drawn("--seed 4") != drawn("--seed 5"));
}

TEST_CASE("a sample whose values do not go together is drawn again, but a grid is refused") {
  const Scratch folder;
  const std::string sweep = kTinySweep + "--haze turbulence --out 'out/{index}.png' ";
  const Outcome outcome = run_shell(
      folder, sweep + "--samples 12 --vary inner-scale=0.02:0.2:log --vary outer-scale=0.02:0.2");
  CHECK(outcome.status == 0);
  CHECK(contains(outcome.err, "drawn again"));
  CHECK(count_with_status(manifest_jobs(folder), "done") == 12);
  check_refused(run_shell(folder, sweep + "--vary inner-scale=0.02,0.5"), {"--outer-scale"});
  check_refused(run_shell(folder, sweep + "--samples 2 --vary inner-scale=0.3:0.5"),
                {"--outer-scale"});
}

TEST_CASE("the manifest gives each job's seeing, and a draw past the valid range is made again") {
  const Scratch folder;
  shell_output(folder, kTinySweep +
                           "--haze atmosphere --aperture 0.2 --samples 6 "
                           "--vary r0=1mm:10cm:log --out 'out/{index}.png'");
  const cli::Json jobs = manifest_jobs(folder);
  CHECK(count_with_status(jobs, "done") == 6);
  for (const cli::Json& job : jobs) {
    const double r0 = job.at("varied").at("r0");
    CHECK(job.at("seeing").at("r0") == r0);
    CHECK(job.at("seeing").at("d_over_r0").get<double>() == doctest::Approx(0.2 / r0));
    CHECK(job.at("seeing").at("isoplanatic_angle") > 0);
    CHECK(job.at("width") == 64);
    CHECK(job.at("fps") == 30);
  }
}

TEST_CASE("every job is checked before the first starts") {
  const Scratch folder;
  folder.write("1.png", "a picture");
  const auto sweep = [&](const std::string& flags) {
    return run_shell(folder, kTinySweep + flags);
  };
  check_refused(sweep("--vary seed=1,2"), {"--out"});
  check_refused(sweep("--vary seed=1 --out -"), {"writes files"});
  check_refused(sweep("--vary seed=1 --input - --out a.mp4"), {"stream"});
  check_refused(sweep("--vary codec=h264,prores --out '{codec}.mp4'"), {"prores"});
  check_refused(sweep("--vary preset=sine,gone.toml --out '{preset}.mp4'"), {"gone.toml"});
  check_refused(sweep("--vary seed=1,2 --vary speed=1,2 --out '{seed}.mp4' --shard 1/4"),
                {"jobs 0 and 1", "'1.mp4'"});
  check_refused(sweep("--vary speed=1,1.0 --out '{speed}.mp4'"), {"both write"});
  check_refused(sweep("--vary input=a/x.png,b/x.png --out '{input}.mp4'"), {"both write"});
  check_refused(sweep("--vary seed=1,2 --out '{seed}.mp4' --flow-out %d.flo"), {"--flow-out"});
  check_refused(sweep("--vary seed=1,0 --out '{seed}.mp4' --clean-out './{index}.mp4'"),
                {"both write"});
  check_refused(sweep("-y --vary input=1.png,other.png --out '{index}.png'"), {"'1.png'", "reads"});
  check_refused(sweep("--vary input=1.png,gone.png --out '{index}.mp4'"), {"'gone.png'", "exist"});
  check_refused(sweep("--vary seed=1 --holdout gone/%d.png --out a.mp4"), {"'gone/%d.png'"});
  check_refused(sweep("--vary 'input=*.jpg' --out '{input}.mp4'"), {"matches '*.jpg'"});
  check_refused(sweep("--vary input=1.png 2.png --out '{input}.mp4'"), {"'2.png'", "NAME=A,B,C"});
  check_refused(sweep("--vary seed=1 --sample-seed 2 --out a.mp4"), {"needs --samples"});
  for (const std::string shard : {"4/4", "-1/4", "0/0", "1", "''", "0/1/2", "a/b"}) {
    check_refused(sweep("--vary seed=1 --out a.mp4 --shard=" + shard), {"--shard takes I/N"});
  }
  CHECK(folder.files() == std::vector<std::string>{"1.png"});
}

TEST_CASE("wildcards and sequences give inputs, each with a name of its own") {
  const Scratch folder;
  for (const char* const file :
       {"in/b.c.png", "in/a,1.png", "in/folder.png/x", "[1].png", "one/0001.png",
        "two/frame_0001.png", "take10.1.png", "in/Thumbs.db", "in/a.XMP"}) {
    folder.write(file, "a picture");
  }
  CHECK(shell_output(folder,
                     "hazegen sweep --dry-run --out '{input}.mp4' --vary "
                     "'input=in/*,[1].png,one/%04d.png,two/frame_%04d.png,take10.%d.png' "
                     "| sed 's/.* --out //'") ==
        "a,1.mp4\nb.c.mp4\n'[1].mp4'\none.mp4\ntwo_frame.mp4\ntake10.mp4\n");
  CHECK(shell_output(folder,
                     "hazegen sweep --dry-run --out '{input}.mp4' --vary "
                     "'input=o*/,two,two/frame_####.png' | sed 's/.* --out //'") ==
        "one.mp4\ntwo.mp4\ntwo_frame.mp4\n");
}

TEST_CASE("~/ is the home folder, where a shell would leave it") {
  const Scratch folder;
  folder.write("home/in.ppm", "P3 1 1 255 9 9 9\n");
  folder.write("home/look.toml", "mask-image = '~/in.ppm'");
  shell_output(folder, "HOME=$PWD/home " + kTinySweep +
                           "--preset=~/look.toml --vary 'input=~/in.ppm' --out '~/{input}.y4m'");
  CHECK(folder.has("home/in.y4m"));
  CHECK(contains(shell_output(folder, "hazegen --input './~/a.png' --save-preset -"),
                 "input = \"./~/a.png\""));
}

TEST_CASE("one failed job does not stop the others") {
  const Scratch folder;
  folder.write("good.ppm", "P3 1 1 255 9 9 9\n");
  folder.write("bad.png", "not a picture");
  const std::string sweep =
      kTinySweep + "--vary input=bad.png,good.ppm --out 'out/{input}/%d.png' --start 1";
  const Outcome outcome = run_shell(folder, sweep + " --threads 1");
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.err, "1 of 2 jobs failed"));
  const cli::Json jobs = manifest_jobs(folder);
  CHECK(jobs.at(0).at("status") == "failed");
  CHECK(contains(jobs.at(0).at("error").get<std::string>(), "bad.png"));
  CHECK(jobs.at(1).at("first_frame") == "good/30.png");

  shell_output(folder, "hazegen -y --size 8x8 --out bad.png");
  CHECK(contains(run_shell(folder, sweep).err, "Rendered 1 and skipped 1"));
  CHECK(count_with_status(manifest_jobs(folder), "done") == 2);
}

TEST_CASE("four shards at once equal the whole") {
  const Scratch folder;
  shell_output(folder, "sweep() { " + kTinySweep + R"sh( --vary seed=1:14 "$@"; }
    for i in 0 1 2 3; do sweep --out 'out/{seed}.y4m' --shard $i/4 & shards+=($!); done
    for shard in "${shards[@]}"; do wait "$shard"; done
    sweep --out 'whole/{seed}.y4m'
    diff -r -x manifest.json -x index.html out whole
    test "$(sweep --out '{seed}.y4m' --shard 1/4 --dry-run | wc -l)" = 4)sh");
  CHECK(count_with_status(manifest_jobs(folder), "done") == 14);
}

TEST_CASE("keyframes that would leave a seam in an input's loop stop a sweep before it starts") {
  const Scratch folder;
  REQUIRE(run_hazegen(folder, {"--size", "32x18", "--out", "p.png"}).status == 0);
  const Outcome outcome =
      run_hazegen(folder, {"sweep", "--input", "p.png", "--loop", "--duration", "1", "--vary",
                           "strength=0.01,0:0\\,1:0.02", "--out", "w/{index}.mp4"});
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, "--loop needs --strength"));
  CHECK(!folder.has("w"));
}

}  // namespace hazegen::test
