#include "media/av/interleaved.h"

#include <doctest/doctest.h>

#include <numeric>
#include <vector>

namespace hazegen {
namespace {

TEST_CASE("channels go to their planes and back, and the padding of rows is left alone") {
  for (const int depth : {8, 16}) {
    for (int channels = 1; channels <= 4; ++channels) {
      const int row_bytes = 3 * channels * depth / 8;
      std::vector<std::uint8_t> bytes(2 * (row_bytes + 1));
      std::iota(bytes.begin(), bytes.end(), 1);
      bytes[row_bytes] = bytes.back() = 0;
      InterleavedImage image{bytes.data(), row_bytes + 1, {3, 2}, channels, depth};

      const Picture picture = deinterleave(image);
      CHECK(picture.format.planes() == channels);
      CHECK(picture.planes[channels - 1].row(1)[3 * depth / 8 - 1] == bytes[bytes.size() - 2]);

      std::vector<std::uint8_t> again(bytes.size());
      image.data = again.data();
      interleave(picture, image);
      CHECK(again == bytes);
    }
  }
}

}  // namespace
}  // namespace hazegen
