#include "files/output_files.h"

#include <doctest/doctest.h>

#include <atomic>
#include <thread>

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

TEST_CASE("a file that appears before the commit is replaced only with permission") {
  const test::Scratch folder;
  folder.write("agreed", "old");
  for (const bool overwrite : {false, true}) {
    std::filesystem::remove(folder / "late");
    OutputFiles files(overwrite, {}, {}, {folder / "agreed"});
    for (const char* name : {"agreed", "late", "new"}) write_text(files, folder / name, "ours");
    folder.write("late", "theirs");
    if (overwrite) {
      files.commit();
    } else {
      CHECK_THROWS_WITH_AS(files.commit(), already_exists(folder / "late").c_str(), Error);
    }
    CHECK(folder.read("late") == (overwrite ? "ours" : "theirs"));
    CHECK(folder.read("agreed") == (overwrite ? "ours" : "old"));
    CHECK(folder.has("new") == overwrite);
  }
}

TEST_CASE("runs share a folder and a sequence, but no file") {
  const test::Scratch folder;
  {
    OutputFiles first(true, {});
    OutputFiles second(true, {});
    for (const char* name : {"a.mp4", "mask.png", "f.0001.png", "f.0002.png", "1000_2000.png"}) {
      write_text(first, folder / name, "first");
    }
    for (const char* name : {"b.mp4", "f.0003.png", "f.00002.png", "g.0002.png", "2000_1000.png"}) {
      write_text(second, folder / name, "second");
    }
    for (const char* name : {"mask.png", "f.0002.png", "x/../1000_2000.png"}) {
      CHECK_THROWS_WITH_AS(second.create(folder / name),
                           (cannot_write(folder / name) + ": another run is writing it").c_str(),
                           Error);
    }
    second.commit();
    first.commit();
  }
  CHECK(folder.read("mask.png") == "first");
  CHECK(folder.files().size() == 10);
}

TEST_CASE("a name has one holder at a time, while its lock file comes and goes") {
  const test::Scratch folder;
  std::atomic<int> holders = 0;
  std::atomic<int> clashes = 0;
  const auto contend = [&] {
    for (int wins = 0; wins < 50;) {
      const NameLocks locks(folder.path(), "", {});
      if (!locks.try_lock("name")) continue;
      if (++holders > 1) ++clashes;
      std::this_thread::yield();
      --holders;
      ++wins;
    }
  };
  {
    const std::jthread threads[] = {std::jthread(contend), std::jthread(contend),
                                    std::jthread(contend)};
  }
  CHECK(clashes == 0);
  CHECK(folder.files().empty());
}

TEST_CASE("links that lead in a circle are an error") {
  const test::Scratch folder;
  std::filesystem::create_symlink("a", folder / "a");
  CHECK_THROWS_AS(destination_of(folder / "a"), Error);
}

}  // namespace
}  // namespace hazegen
