#pragma once

#include "kernels/simd/bands.h"

namespace hazegen {

/// for_each_band, for work that shares nothing from one row to the next.
template <class Work>
void for_each_row(const Threads& threads, int rows, const Work& work) {
  for_each_band(threads, rows, [&](Band band) {
    for (int y = band.first; y < band.last; ++y) work(y);
  });
}

}  // namespace hazegen
