#include "kernels/noise/lattice.h"

#include <doctest/doctest.h>

#include <cmath>

#include "kernels/simd/row.h"

namespace hazegen {
namespace {

/// Volatile, so that no compiler fuses the steps.
float hash_by_definition(int x, int y) {
  const volatile float x_term = static_cast<float>(x) * 127.1f;
  const volatile float y_term = static_cast<float>(y) * 311.7f;
  const volatile float scaled =
      static_cast<float>(std::sin(static_cast<double>(x_term + y_term))) * 43758.5453f;
  return scaled - std::floor(scaled);
}

TEST_CASE("the lattice hash has its check values on every target") {
  for (const Target target : supported_targets()) {
    CAPTURE(target_name(target));
    const auto hash = [&](int x, int y) {
      const Row values(1);
      hash_lattice(target, LatticePoint{x, y}, 1, values);
      return values[0];
    };
    CHECK(hash(1, 0) == 0.3203125f);
    CHECK(hash(0, 1) == 0.404296875f);
    CHECK(hash(-7, 139) == 0.8697509765625f);
    CHECK(hash(2, 9) == 0.5f);
  }
}

TEST_CASE("the lattice hash is its definition to the bit, near the origin and far from it") {
  constexpr int kSide = 200;
  const Row values(kSide);
  for (const Target target : supported_targets()) {
    for (const int corner : {-100, 1'000'000}) {
      int wrong = 0;
      for (int y = corner; y < corner + kSide; ++y) {
        hash_lattice(target, LatticePoint{corner, y}, kSide, values);
        for (int i = 0; i < kSide; ++i)
          wrong += values[i] == hash_by_definition(corner + i, y) ? 0 : 1;
      }
      CHECK_MESSAGE(wrong == 0, target_name(target));
    }
  }
}

}  // namespace
}  // namespace hazegen
