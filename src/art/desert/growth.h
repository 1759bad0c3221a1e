// How the large plants branch. Lengths are in heights of the plant.
#pragma once

#include "art/desert/thing.h"

namespace hazegen {

std::vector<Thing::Arm> grow_arms(Dice& dice);
std::vector<Thing::Branch> grow_branches(Dice& dice);

}  // namespace hazegen
