// Three stages over a stream of items, with a bounded number of them in flight.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

#include "hazegen/info.h"

namespace hazegen {

/// Each is given the slot, from 0 up to `slots`, that holds its item until the item is written.
struct Stages {
  std::function<bool(size_t)> read;     ///< In order. False when there are no more items.
  std::function<void(size_t)> process;  ///< Several at once.
  std::function<void(size_t)> write;    ///< In order.
};

/// Runs in a oneTBB arena of its own. The first exception requests `abort`, so that no stage goes
/// on waiting, and is thrown from here; a request from outside ends in Cancelled.
void run_pipeline(const Stages& stages, size_t slots, int threads, std::stop_source& abort);

}  // namespace hazegen
