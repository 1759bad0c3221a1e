#include "tests/support/checks.h"

namespace hazegen::test {

TEST_CASE("a saved preset renders the same frames, from any folder and after a move") {
  const Scratch folder;
  shell_output(folder, R"sh(
    mkdir -p project/deep/looks && cd project && ln -s deep/looks looks
    hazegen --scene stripes --size 64x36 --out 'in put.png'
    hazegen --input 'in put.png' --preset dungeon --strength 0:0,0.1:0.03,smooth --duration 0.2 \
      --encoder-option g=2 --out ../first.mp4 --save-preset looks/a.toml
    cd .. && mv project moved
    hazegen --preset moved/looks/a.toml --out second.mp4 --save-preset moved/deep/looks/b.toml)sh");
  CHECK(folder.read("first.mp4") == folder.read("second.mp4"));
  CHECK(contains(folder.read("moved/looks/a.toml"), "input = \"../../in put.png\""));
  CHECK(folder.read("moved/looks/a.toml") == folder.read("moved/looks/b.toml"));
}

TEST_CASE("a saved preset replaces nothing that it should not") {
  const Scratch folder;
  folder.write("a.toml", "seed = 1");
  folder.write("in.png", "picture");
  shell_output(folder, "ln -s in.png link.toml; ln a.toml hard.toml; ln -s out.png out.toml");
  const auto save = [&](const std::string& flags) { return run_shell(folder, "hazegen " + flags); };

  check_refused(save("--save-preset a.toml"), {"already exists"});
  check_refused(save("-y --preset a.toml --save-preset hard.toml"), {"'a.toml'", "reads"});
  check_refused(save("-y --input in.png --save-preset link.toml"), {"'in.png'", "reads"});
  check_refused(save("-y --save-preset in.png"), {".toml"});
  check_refused(save("-y --save-preset out.toml --out out.png"), {"--save-preset and --out"});
  check_refused(save("--save-preset - --out -"), {"--save-preset and --out"});
  check_refused(save("--save-preset new.toml --out a.txt"), {"a.txt"});
  CHECK(run_shell(folder, "ulimit -f 1; hazegen -y --save-preset a.toml").status == 1);

  CHECK(folder.read("a.toml") == "seed = 1");
  CHECK(folder.read("in.png") == "picture");
  CHECK(folder.files().size() == 5);
}

}  // namespace hazegen::test
