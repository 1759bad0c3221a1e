// Three stages over a stream of items, with a bounded number of them in flight.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

#include "hazegen/image.h"
#include "hazegen/info.h"

namespace hazegen {

/// Each is given the slot, from 0 up to `slots`, that holds its item until the item is written.
struct Stages {
  std::function<bool(size_t)> read;     ///< In order. False when there are no more items.
  std::function<void(size_t)> process;  ///< Several at once.
  std::function<void(size_t)> write;    ///< In order.
};

/// Enough to keep every thread busy while one frame is read and one written, unless frames are so
/// large that this would take much memory. One frame alone is spread over the threads too.
size_t frames_in_flight(Size size, int threads);

/// Runs in a oneTBB arena of its own. The first exception requests `abort`, so that no stage goes
/// on waiting, and is thrown from here; a request from outside ends in Cancelled.
void run_pipeline(const Stages& stages, size_t slots, int threads, std::stop_source& abort);

}  // namespace hazegen
