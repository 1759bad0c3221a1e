#include "files/file.h"

#include <doctest/doctest.h>

#include "tests/support/scratch.h"

namespace hazegen {

TEST_CASE("read_at stops only at the count or at the end") {
  const test::Scratch folder;
  const File file = File::open_to_read(folder.write("letters", "abcdef"), {});
  CHECK(file.read_at(1, 3) == "bcd");
  CHECK(file.read_at(4, 100) == "ef");
  CHECK(file.read_at(9, 1).empty());
  // The kernel gives this file a page at a time, as it gives a huge one 2 GiB at a time.
  CHECK(File::open_to_read("/proc/self/smaps", {}).read_at(0, 10000).size() == 10000);
}

}  // namespace hazegen
