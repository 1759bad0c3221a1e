#include "files/uncached_writer.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "tests/support/scratch.h"

namespace hazegen {
namespace {

TEST_CASE_FIXTURE(test::Scratch, "a file that is written past the cache holds every byte") {
  constexpr size_t kBuffer = size_t{4} << 20;
  constexpr size_t kPiece = 1'000'003;
  std::string bytes(2 * kBuffer + 12, '\0');
  std::ranges::generate(bytes, std::minstd_rand(1));
  for (const size_t size : {size_t{0}, size_t{12}, kBuffer, bytes.size()}) {
    const std::string name = std::to_string(size);
    File file = File::create(*this / name, name, {});
    UncachedWriter writer(file);
    for (size_t at = 0; at < size; at += kPiece)
      writer.write(&bytes[at], std::min(kPiece, size - at));
    writer.finish();
    file.close();
    const bool is_same = read(name) == bytes.substr(0, size);
    CHECK_MESSAGE(is_same, name);
  }
}

}  // namespace
}  // namespace hazegen
