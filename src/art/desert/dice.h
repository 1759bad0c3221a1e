#pragma once

#include <cmath>
#include <cstdint>

namespace hazegen {

/// A short run of random numbers that depends only on its key, and is the same on every platform.
class Dice {
 public:
  explicit Dice(std::uint32_t key) : state_(key) {}

  /// An unrelated run for each number.
  Dice fork(std::int64_t number) const {
    return Dice(scramble(scramble(state_) + static_cast<std::uint32_t>(number) * 0x85ebca77U));
  }

  std::uint32_t bits() { return scramble(state_ += 0x9e3779b1U); }
  double between(double low, double high) { return low + (high - low) * bits() * 0x1p-32; }
  bool chance(double probability) { return between(0, 1) < probability; }
  double sign() { return chance(0.5) ? -1 : 1; }

 private:
  static std::uint32_t scramble(std::uint32_t x) {
    x = (x ^ x >> 16) * 0x7feb352dU;
    x = (x ^ x >> 15) * 0x846ca68bU;
    return x ^ x >> 16;
  }

  std::uint32_t state_;
};

}  // namespace hazegen
