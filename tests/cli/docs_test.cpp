// Runs each page's ```sh blocks from top to bottom, in a folder that holds the files which the
// pages take for granted. A ```toml block that starts with "# NAME.toml" is that file.
#include <sstream>

#include "cli/commands.h"
#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

constexpr std::string_view kStageScript = R"sh(
  program=$(command -v hazegen)
  mkdir bin build scripts frames
  ln -s "$examples" examples
  # Small frames keep this quick.
  cat >bin/hazegen <<END
#!/bin/sh
case \$1 in
  info | params | presets) exec "$program" "\$@" ;;
  *) exec "$program" "\$@" --size 64x36 ;;
esac
END
  chmod +x bin/hazegen
  ln -s ../bin/hazegen build/hazegen
  ln -s ../bin/hazegen scripts/run
  ffmpeg -v error -f lavfi -i testsrc2=s=64x36:r=5:d=12 -f lavfi -i sine=d=12:r=8000 drive.mp4 \
    -frames 1 photo.jpg -frames 1 mask.png -frames 1 matte.png -frames 1 depth.png \
    -frames 1 title.png -frames 3 -start_number 0 frames/%04d.png
  cp -s "$(dirname "$program")"/hosts/* bin/)sh";

void check_commands_run(const Scratch& stage, const std::string& script) {
  const Scratch folder;
  const Outcome outcome =
      run_shell(folder, "cp -a '" + stage / "." + "' .; export PATH=$PWD/bin:$PATH " +
                            "PARALLEL_HOME=$PWD; set -x\n" + script);
  CHECK_MESSAGE(outcome.status == 0, outcome.err);
}

std::string script_of_page(const std::filesystem::path& page) {
  std::istringstream lines(read_file(page));
  std::string script;
  for (std::string fence; std::getline(lines, fence);) {
    if (!fence.starts_with("```")) continue;
    std::string block;
    for (std::string line; std::getline(lines, line) && line != "```";) block += line + '\n';
    const std::string first = block.substr(0, block.find('\n'));
    if (fence == "```sh") script += block;
    if (fence == "```toml" && first.starts_with("# ") && first.ends_with(".toml")) {
      script += "cat >" + first.substr(2) + " <<'END'\n" + block + "END\n";
    }
  }
  return script;
}

}  // namespace

TEST_CASE("the commands in the help, the README and docs/ run as written") {
  const Scratch stage;
  shell_output(stage, "examples='" HAZEGEN_SOURCE_DIR "/examples'" + std::string(kStageScript));

  std::string examples;
  for (const cli::Command& command : cli::commands()) {
    for (const cli::Example& example : command.examples)
      examples += std::string(example.command) + '\n';
  }
  check_commands_run(stage, examples);

  const std::filesystem::path root = HAZEGEN_SOURCE_DIR;
  int pages_with_commands = 0;
  for (const std::filesystem::path& folder : {root, root / "docs"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      const std::filesystem::path& page = entry.path();
      const std::string script = page.extension() == ".md" ? script_of_page(page) : "";
      if (script.empty()) continue;
      CAPTURE(page.string());
      check_commands_run(stage, script);
      ++pages_with_commands;
    }
  }
  CHECK(pages_with_commands > 0);
}

}  // namespace hazegen::test
