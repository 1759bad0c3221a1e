#include "files/file_pattern.h"

#include <doctest/doctest.h>

#include "tests/support/scratch.h"

namespace hazegen {
namespace {

std::string seventh_name(const std::string& path) {
  const auto pattern = FilePattern::parse(path);
  return pattern ? pattern->path_of(7) : "literal";
}

TEST_CASE("only a number field in the file's own name makes a pattern") {
  CHECK(seventh_name("a/%d.png") == "a/7.png");
  CHECK(seventh_name("f_%04d.png") == "f_0007.png");
  CHECK(seventh_name("%3d.png") == "007.png");
  CHECK(seventh_name("%010d.png") == "0000000007.png");
  CHECK(seventh_name("50%%_%d_%s.png") == "50%_7_%s.png");
  CHECK(seventh_name("%d/%d.png") == "%d/7.png");
  for (const std::string literal :
       {"a.png", "50%.png", "%d/a.png", "my%20desert.png", "%%d.png", "%", "%0999999999999d"}) {
    CHECK(seventh_name(literal) == "literal");
  }
}

TEST_CASE("a sequence is the files with exactly its names, in the order of their numbers") {
  const test::Scratch folder;
  for (const char* name : {"f100.png", "f09.png", "f10.png", "f9.png", "f011.png", "g12.png",
                           "f-1.png", "f.png", "f13.PNG"}) {
    folder.write(name, "");
  }
  CHECK(expand_input(folder / "f%02d.png") ==
        std::vector{folder / "f09.png", folder / "f10.png", folder / "f100.png"});
  CHECK(expand_input(folder / "none/%d.png").empty());
  CHECK(expand_input(folder.write("f%02d.png", "")) == std::vector{folder / "f%02d.png"});
}

}  // namespace
}  // namespace hazegen
