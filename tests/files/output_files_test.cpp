#include "files/output_files.h"

#include <doctest/doctest.h>

#include "hazegen/error.h"
#include "tests/support/scratch.h"

namespace hazegen {
namespace {

void write_text(OutputFiles& files, const std::string& path, std::string_view text) {
  File file = files.create(path);
  file.write(text.data(), text.size());
  file.close();
}

TEST_CASE("files take their names at the commit, or leave no trace") {
  const test::Scratch folder;
  folder.write("a", "old");
  for (const bool commits : {false, true}) {
    {
      OutputFiles files(true, {});
      write_text(files, folder / "a", "new");
      write_text(files, folder / "b.c.d", "new");
      CHECK(folder.read("a") == "old");
      CHECK(!folder.has("b.c.d"));
      if (commits) files.commit();
    }
    CHECK(folder.read("a") == (commits ? "new" : "old"));
    CHECK(folder.has("b.c.d") == commits);
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) ==
          (commits ? 2 : 1));
  }
}

TEST_CASE("a file is written once, by one run, and replaced only with permission") {
  const test::Scratch folder;
  OutputFiles files(false, {});
  write_text(files, folder / "a", "");
  CHECK_THROWS_AS(files.create(folder / "./a"), Error);
  CHECK_THROWS_AS(files.create(folder.write("b", "old")), Error);

  OutputFiles other(true, {});
  CHECK_THROWS_AS(other.create(folder / "a"), Error);
  CHECK_NOTHROW(other.create(folder / "b"));
}

TEST_CASE("links that lead in a circle are an error") {
  const test::Scratch folder;
  std::filesystem::create_symlink("a", folder / "a");
  CHECK_THROWS_AS(destination_of(folder / "a"), Error);
}

}  // namespace
}  // namespace hazegen
