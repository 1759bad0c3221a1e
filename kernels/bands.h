#pragma once

#include <functional>

namespace hazegen {

/// Rows `first` up to `last`. `first` is even, so a band holds whole rows of subsampled chroma.
struct Band {
  int first = 0;
  int last = 0;
};

/// Covers `rows` rows with bands, in parallel on the calling oneTBB arena. How they are cut depends
/// on how many threads are free, so a row's result must not depend on its band.
void for_each_band(int rows, const std::function<void(Band)>& work);

}  // namespace hazegen
