#include "files/file_pattern.h"

#include "tests/support/checks.h"

namespace hazegen {
namespace {

std::string seventh_name(const std::string& path) {
  const auto pattern = FilePattern::parse(path);
  return pattern ? pattern->path_of(7) : "literal";
}

void make_files(const test::Scratch& folder, std::initializer_list<const char*> names) {
  for (const char* name : names) folder.write(name, "");
}

std::string input_error(const std::string& path) {
  try {
    expand_input(path);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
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

TEST_CASE("hashes number a sequence, but not where a name merely has one") {
  CHECK(seventh_name("a/f.####.png") == "a/f.0007.png");
  CHECK(seventh_name("50%%###x.png") == "50%%007x.png");
  CHECK(seventh_name("a##b##.png") == "a##b07.png");
  CHECK(seventh_name("#.png") == "7.png");
  CHECK(seventh_name("take #2_#.png") == "take #2_7.png");
  CHECK(seventh_name("##_%d.png") == "##_7.png");
  for (const std::string literal :
       {"take #2.png", "take##2.png", "C#.png", "#ccb266.png", "####/a.png", "#"}) {
    CHECK(seventh_name(literal) == "literal");
  }
  test::check_refused([] { FilePattern::parse("##_##.png"); }, {"more than one"});
}

TEST_CASE("a wildcard or a folder stands for the sequence that its pictures make") {
  const test::Scratch folder;
  make_files(folder, {"s/v2.0999.png", "s/v2.1000.png", "s/v2.1001.png", "s/._v2.1000.png",
                      "s/Thumbs.db", "s/take1.wav"});
  const std::vector all{folder / "s/v2.0999.png", folder / "s/v2.1000.png",
                        folder / "s/v2.1001.png"};
  for (const char* name : {"s", "s/", "s/*", "s/*.png", "s/v2.????.png", "s/v2.####.png"}) {
    CAPTURE(name);
    CHECK(expand_input(folder / name) == all);
  }
  CHECK(expand_input(folder / "s/v2.1*.png") == std::vector{all[1], all[2]});
  CHECK(expand_input(folder / "s/*0999.png") == std::vector{all[0]});
  for (const char* plain : {"s/*.jpg", "s/v[2].1000.png"}) {
    CHECK(expand_input(folder / plain) == std::vector{folder / plain});
  }

  make_files(folder, {"u/9_4k.jp2", "u/10_4k.jp2"});
  CHECK(expand_input(folder / "u") == std::vector{folder / "u/9_4k.jp2", folder / "u/10_4k.jp2"});
}

TEST_CASE("pictures that are not one sequence are an error that names them") {
  const test::Scratch folder;
  make_files(folder, {"two/a.1.png", "two/a.2.png", "two/a.3.png", "two/z.1.png", "plain/cat.png",
                      "none/a.txt"});
  test::check_message(input_error(folder / "two"), {"'a.1.png' and 'z.1.png'"});
  test::check_message(input_error(folder / "two/a*[13].png"), {"skips 'a.2.png'"});
  test::check_message(input_error(folder / "plain/*.png"), {"'cat.png' has no frame number"});
  test::check_message(input_error(folder / "none"), {"no pictures"});
}

TEST_CASE("a name with another padding than its files is an error") {
  const test::Scratch folder;
  make_files(folder, {"p/0999.png", "p/1000.png", "u/999.png", "u/1000.png"});
  for (const char* name : {"p/%d.png", "p/###.png", "p/%05d.png"}) {
    test::check_message(input_error(folder / name), {"'0999.png'", "4 digits", "%04d"});
  }
  test::check_message(input_error(folder / "u/####.png"), {"'999.png'", "not padded"});
  CHECK(expand_input(folder / "u/###.png").size() == 2);
}

}  // namespace
}  // namespace hazegen
