// The background that a holdout hides part of.
#pragma once

#include "reference/maths.h"

namespace hazegen::reference {

/// The most of the holdout over the pixels that a plane's sample covers, and `reach` more around.
double holdout_at(const Frame& frame, int plane, int x, int y, int reach = 0);

Picture clean_plate(const Frame& frame, const Picture& picture);

}  // namespace hazegen::reference
