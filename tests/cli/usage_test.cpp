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

TEST_CASE("help is grouped, and has examples and every flag") {
  const std::string help = shell_output(Scratch(), "hazegen --help");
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
