#include <algorithm>

#include "cli/help.h"
#include "hazegen/settings.h"
#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

std::string saved_with(const std::string& flags) {
  return shell_output(Scratch(), "hazegen --save-preset - " + flags);
}

/// Runs on a terminal, typing the answer, and returns what the terminal showed.
Outcome on_terminal(const Scratch& folder, const std::string& command, const std::string& answer) {
  return run_shell(folder,
                   "echo " + answer + " | TERM=xterm script -qec '" + command + "' /dev/null");
}

}  // namespace

TEST_CASE("the short help fits two screens, and has the main flags") {
  for (const cli::Command& command : cli::commands()) {
    const std::string help =
        shell_output(Scratch(), "hazegen " + std::string(command.name) + " -h");
    CHECK_MESSAGE(std::ranges::count(help, '\n') <= 60, help);
  }
  const std::string help = shell_output(Scratch(), "hazegen --help");
  for (const std::string_view part :
       {"--out FILE", "--strength X", "voronoi", "3px", "--help-all"}) {
    CHECK(contains(help, part));
  }
}

TEST_CASE("the full help is grouped, and has examples and every flag") {
  const std::string help = shell_output(Scratch(), "hazegen --help-all");
  CHECK(contains(help, "\nExamples:\n"));
  for (const cli::Flag& flag : cli::commands().front().flags) {
    CHECK(contains(help, "\n  " + flag.synopsis() + ' '));
    CHECK(contains(help, '\n' + std::string(flag.group) + ":\n"));
  }
  CHECK(contains(shell_output(Scratch(), "hazegen sweep -h"), "--shard I/N"));
}

TEST_CASE("help gives each default colour briefly and exactly") {
  for (const ParamSpec& param : param_table()) {
    if (param.type != ParamType::kColour) continue;
    const std::string shown = cli::describe_default(param);
    CHECK(shown.size() < 20);
    CHECK(Settings().set(param.name, shown).params() == Settings().params());
  }
}

TEST_CASE("switches and negative numbers read as people type them") {
  CHECK(contains(saved_with("--loop --wind -0.1"), "\nloop = true\n"));
  CHECK(contains(saved_with("--loop --loop=false"), "\nloop = false\n"));
  CHECK(contains(saved_with("--loop --no-loop"), "\nloop = false\n"));
  CHECK(contains(saved_with("--wind -0.1 --rise=-.5"), "\nrise = -0.5\nwind = -0.1\n"));
  const std::string repeated = saved_with("--input= --seed 1 --seed 2");
  CHECK(contains(repeated, "\ninput = \"\"\n"));
  CHECK(contains(repeated, "\nseed = 2\n"));
  CHECK(contains(saved_with("-i a.png"), "\ninput = \"a.png\"\n"));
  CHECK(contains(saved_with("--strength 0.02 --preset sine"), "\nstrength = 0.02\n"));
}

TEST_CASE("bad usage gets one line and exit code 2, before any work") {
  const Scratch folder;
  folder.write("huge.toml", "size = '1000000x1000000'");
  const auto refuse = [&](const std::string& words, std::initializer_list<std::string_view> parts) {
    CAPTURE(words);
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    const std::string cap;  // The sanitizers reserve terabytes.
#else
    const std::string cap = "ulimit -d 200000; ";
#endif
    check_refused(run_shell(folder, cap + "hazegen " + words), parts);
  };
  refuse("", {"--out"});
  refuse("--out", {"--out needs a value"});
  refuse("--out -y", {"--out needs a value"});
  refuse("--out a.mp4 --flow-out ''", {"--flow-out"});
  refuse("--out a.mp4 --strenght=1", {"'--strenght'", "'--strength'"});
  refuse("--out a.mp4 --vary seed=1", {"hazegen sweep"});
  refuse("--out a.mp4 --loop false", {"'false'", "--no-NAME"});
  refuse("--out a.mp4 --overwrite=no", {"--overwrite takes no value"});
  refuse("-q sweep", {"before every flag"});
  refuse("swep", {"'swep'", "sweep"});
  refuse("--out a.mp4 --strength nan", {"--strength", "0 to 0.25"});
  refuse("--out a.mp4 --strength 0:0,1:inf", {"--strength", "0 to 0.25"});
  refuse("--out a.mp4 --threads -1", {"--threads", "0 to 1024"});
  refuse("--out a.mp4 --target mmx", {"--target", "reference"});
  refuse("--out a.mp4 --duration 86401", {"--duration", "86400"});
  refuse("--out a.mp4 --size 16385x16", {"--size", "16384"});
  refuse("--out a.mp4 --preset huge.toml", {"huge.toml", "16384"});
  refuse("--out a.mp4 --preset /dev/zero", {"8 MiB"});
  refuse("sweep --out '{index}.mp4' --vary seed=0:1000000", {"1000001 jobs", "limit is 1000000"});
  refuse("sweep --out '{index}.mp4' --vary speed=0:1 --samples 1e9", {"--samples", "1000000"});
  CHECK(folder.files() == std::vector<std::string>{"huge.toml"});
}

TEST_CASE("another program's flag is answered with ours, and a strange one with no guess") {
  const auto answer = [](const std::string& words) {
    const Outcome outcome = run_shell(Scratch(), "hazegen --out a.mp4 " + words);
    check_refused(outcome, {"unknown flag"});
    return outcome.err.substr(outcome.err.find(';'));
  };
  CHECK(answer("-t 10") == "; use --duration TIME\n");
  CHECK(answer("-ss 1:30") == "; use --start TIME\n");
  CHECK(answer("-r 25") == "; use --fps RATE\n");
  for (const std::string words : {"-s 64x36", "--width 64", "--height=36", "--resolution 4k"}) {
    CHECK(answer(words) == "; use --size WxH\n");
  }
  CHECK(answer("-vcodec h265") == "; use --codec NAME\n");
  CHECK(answer("-input a.png") == "; use --input FILE\n");
  CHECK(answer("--no-road") == "; use --road none\n");
  CHECK(answer("--no-mirage") == "; use --mirage 0\n");
  CHECK(answer("--sand-color 1,1,1") == "; did you mean '--sand-colour'?\n");
  for (const std::string words : {"--no-camels", "--volume 2", "-x"}) {
    CHECK(answer(words) == "; --help-all lists the flags\n");
  }
  CHECK(contains(saved_with("--layer -ss"), "\nlayer = \"-ss\"\n"));
}

TEST_CASE("a second file for one flag is an error") {
  const Scratch folder;
  check_refused(run_shell(folder, "hazegen -i a.png -i b.png -o c.mp4"),
                {"--input is given twice", "'a.png' and 'b.png'", "--vary input="});
  check_refused(run_shell(folder, "hazegen -o a.png --out=b.png"), {"--out is given twice"});
  check_refused(run_shell(folder, "hazegen -o a.png --holdout b --holdout c"), {"--holdout is"});
  CHECK(folder.files().empty());

  // A job's command has the varied file in place of the flag's.
  shell_output(folder,
               "hazegen --size 16x16 -o a.png; cp a.png b.png; hazegen sweep -i a.png "
               "--vary input=b.png -o 'out/{input}.png' --dry-run | bash");
  CHECK(folder.has("out/b.png"));
}

TEST_CASE("a flag that has no effect on the look gets a notice") {
  const Scratch folder;
  const auto notices = [&](const std::string& words) {
    return shell_output(folder, "hazegen " + words + " --size 16x16 -y 2>log >/dev/null; " +
                                    "sed -n '/no effect/p' log");
  };
  CHECK(notices("--preset circle --rise 1 -o a.png") ==
        "--rise has no effect, since --haze is voronoi\n");
  CHECK(notices("-i a.png --mask-x 0.1 --mask-y 0.1 --mask-size 2 --save-preset -") ==
        "--mask-x, --mask-y and --mask-size have no effect, since there is no --mask\n");
  CHECK(notices("--rise 1 --mask circle --mask-x 0.1 -o b.png").empty());
  CHECK(notices("--preset circle --rise 1 -o b.png --quiet").empty());
  CHECK(notices("-i a.png --haze none --mask circle --mask-out b.png").empty());

  const std::string sweep = "sweep --dry-run -o '{index}.png' ";
  CHECK(notices(sweep + "--haze sine --rise 1 --vary haze=fbm,turbulence").empty());
  CHECK(contains(notices(sweep + "--rise 1 --vary haze=fbm,sine"), "--rise has no effect"));
  CHECK(contains(notices(sweep + "--vary sine_rise=1,2"), "--sine-rise has no effect"));
}

TEST_CASE("a log gets plain lines, as many as asked for") {
  const Scratch folder;
  const std::string render = "hazegen -y --size 64x36 --duration 0.2 --out a.mp4";
  const Outcome plain = run_shell(folder, render);
  CHECK(plain.out.empty());
  CHECK(contains(plain.err, "/6 frames\nWrote 6 frames of 64x36"));
  CHECK(plain.err.find_first_of("\r\x1b") == std::string::npos);
  CHECK(shell_output(folder, render + " --quiet 2>&1").empty());
  shell_output(folder, render +
                           " --verbose 2>&1 | tail -n 1 | grep -E '^frames=6 target=\\w+ "
                           "seconds=[0-9.]+ decode=[0-9.]+ render=[0-9.]+ encode=[0-9.]+$'");
}

TEST_CASE("--verbose gives the seeing, and an atmosphere out of its valid range is refused") {
  const Scratch folder;
  const std::string render = "hazegen --haze atmosphere --size 32x32 -v --out a.png ";
  check_refused(run_shell(folder, render + "--r0 0.2mm"), {"r0"});
  CHECK(contains(shell_output(folder, render + "--r0 5cm --aperture 200mm 2>&1"),
                 "r0 5 cm, D/r0 4, isoplanatic angle "));
}

TEST_CASE("an existing output is asked about on a terminal, and refused elsewhere") {
  const Scratch folder;
  const std::string render = "hazegen --size 64x36 --duration 0.2 --out a.y4m";
  folder.write("a.y4m", "mine");
  check_refused(run_shell(folder, "echo y | " + render), {"'a.y4m' already exists", "-y"});
  const Outcome declined = on_terminal(folder, render, "");
  CHECK(declined.status == 2);
  CHECK(contains(declined.out, "[y/N]"));
  CHECK(folder.read("a.y4m") == "mine");

  const Outcome accepted = on_terminal(folder, render, "y");
  CHECK(accepted.status == 0);
  CHECK_MESSAGE(contains(accepted.out, "\r\x1b[K[#"), "no progress bar in ", accepted.out);
  CHECK(folder.read("a.y4m").starts_with("YUV4MPEG2"));
  CHECK(contains(on_terminal(folder, "hazegen --out -", "").out, "stdout is a terminal"));
}

TEST_CASE("text that cannot be written is a failure") {
  const Outcome outcome = run_shell(Scratch(), "hazegen params >/dev/full");
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.err, "No space left"));
}

}  // namespace hazegen::test
