#include "sweep/name_template.h"

#include <array>

#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

constexpr std::array<std::string_view, 2> kPlaceNames{"mask-x", "seed"};

std::string filled(std::string_view text, const std::string& label) {
  return NameTemplate(text, kPlaceNames).fill(std::array<std::string, 2>{label, "2"});
}

}  // namespace

TEST_CASE("places take their labels") {
  CHECK(filled("out/{mask_x}_{seed}/{{{seed}}}%04d.png", "-0.5") == "out/-0.5_2/{2}%04d.png");
  CHECK(NameTemplate("a/b/c{seed}/d.mp4", kPlaceNames).folder() == "a/b");
  CHECK(NameTemplate("{seed}/d.mp4", kPlaceNames).folder() == ".");
}

TEST_CASE("a label never changes the folder or the kind of file") {
  CHECK(filled("out/{mask-x}/a.png", "..") == "out/_./a.png");
  CHECK(filled("{mask-x}/a.png", "~") == "_/a.png");
  CHECK(filled("out/{mask-x}/a.png", "") == "out/none/a.png");
  CHECK(filled("{mask-x}.png", "/etc/../x") == "_etc_.._x.png");
  CHECK(filled("{mask-x}.png", "%04d\n") == "_04d_.png");
  CHECK(filled("{mask-x}.png", "#ccb266 ##") == "#ccb266 __.png");
}

TEST_CASE("a bad template is refused") {
  check_refused([] { filled("{speed}.mp4", ""); }, {"{mask-x}, {seed}", "{speed}"});
  check_refused([] { filled("{seed.mp4", ""); }, {"unpaired"});
  check_refused([] { filled("seed}.mp4", ""); }, {"unpaired"});
  check_refused([] { filled("{seed}%d.png", ""); }, {"frame number"});
  check_refused([] { filled("{mask-x}.mp4", std::string(300, 'a')); }, {"too long"});
}

}  // namespace hazegen::test
