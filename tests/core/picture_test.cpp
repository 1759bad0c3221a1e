#include "picture/picture.h"

#include <doctest/doctest.h>

namespace hazegen {
namespace {

TEST_CASE("subsampled planes cover odd sizes, in aligned rows") {
  const Picture picture = Picture::allocate({131, 75}, kYuv420);
  CHECK(picture.planes[1].size == Size{66, 38});
  for (int plane = 0; plane < 3; ++plane) {
    CHECK(reinterpret_cast<std::uintptr_t>(picture.planes[plane].row(1)) % kRowAlignment == 0);
  }
}

TEST_CASE("a pool reuses a picture only once nobody holds it") {
  const PicturePool pool;
  Picture first = pool.acquire({8, 8}, kRgb8);
  const std::uint8_t* const samples = first.planes[0].data;
  Picture copy = first;
  first = {};
  const Picture second = pool.acquire({8, 8}, kRgb8);
  CHECK(second.planes[0].data != samples);
  copy = {};
  CHECK(pool.acquire({8, 8}, kGrey8).planes[0].data != samples);
  CHECK(pool.acquire({8, 8}, kRgb8).planes[0].data == samples);
}

}  // namespace
}  // namespace hazegen
