#pragma once

#include <functional>

#include "hazegen/engine.h"

namespace hazegen {

/// Rows `first` up to `last`. `first` is even, so a band holds whole rows of subsampled chroma.
struct Band {
  int first = 0;
  int last = 0;
};

/// Covers `rows` rows with bands, in parallel on the host's threads. How they are cut depends
/// on how many threads are free, so a row's result must not depend on its band.
void for_each_band(const Threads& threads, int rows, const std::function<void(Band)>& work);

}  // namespace hazegen
