#include "art/desert/growth.h"

#include <algorithm>

namespace hazegen {

// Arms alternate sides going up.
std::vector<Thing::Arm> grow_arms(Dice& dice) {
  const auto count = static_cast<int>(dice.between(1.7, 4.2));
  const double lowest = dice.between(0.36, 0.45);
  std::vector<Thing::Arm> arms;
  double side = dice.sign();
  for (int arm = 0; arm < count; ++arm, side = -side) {
    // From the third on they are young and short, and the arm below reaches out to make room.
    const bool young = arm >= 2;
    const bool crowded = arm + 2 < count;
    const double reach = young ? 0.09 : dice.between(0.125, 0.155) + (crowded ? 0.045 : 0);
    const double joint = lowest + 0.095 * arm + dice.between(-0.025, 0.025);
    const double length =
        young ? dice.between(0.13, 0.18) : dice.between(0.2, crowded ? 0.25 : 0.33);
    arms.push_back({static_cast<float>(side * reach), static_cast<float>(joint),
                    static_cast<float>(joint + length)});
  }
  return arms;
}

// A branch forks at its end, or else bears a rosette of leaves there.
std::vector<Thing::Branch> grow_branches(Dice& dice) {
  struct Shoot {
    double x;
    double y;
    double angle;  ///< In radians to the right of upright.
    int generation;
  };
  constexpr std::array kLengths{0.37, 0.23, 0.19, 0.15};
  constexpr std::array kRadii{0.036, 0.027, 0.024, 0.022};
  constexpr std::array kForkChances{1.0, 0.95, 0.55, 0.0};
  constexpr double kWidest = 0.48;
  std::vector<Thing::Branch> branches;
  std::vector<Shoot> shoots{{0, 0, dice.between(-0.12, 0.12), 0}};
  for (size_t i = 0; i < shoots.size(); ++i) {
    const auto [x, y, angle, generation] = shoots[i];
    const double length = kLengths[generation] * dice.between(0.8, 1.1);
    const double run = std::clamp(x + length * std::sin(angle), -kWidest, kWidest) - x;
    const double rise = length * std::cos(angle);
    const bool forks = dice.chance(kForkChances[generation]);
    branches.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<float>(run),
                        static_cast<float>(rise), static_cast<float>(kRadii[generation]), !forks});
    if (!forks) continue;
    for (const double side : {-1.0, 1.0}) {
      shoots.push_back(
          {x + run, y + rise, 0.6 * angle + side * dice.between(0.35, 0.95), generation + 1});
    }
  }
  return branches;
}

}  // namespace hazegen
