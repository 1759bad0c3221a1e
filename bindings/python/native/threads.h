#pragma once

#include <pybind11/pybind11.h>

#include "hazegen/engine.h"

namespace hazegen::python {

/// Threads that live only as long as their tasks, so that none is lost in a fork.
Threads short_lived_threads(int count);

/// Lets other Python threads run while it lives. Unlike pybind11's, it does not abort the process
/// when a daemon thread is still drawing at exit.
class ReleasedGil {
 public:
  ReleasedGil() : state_(PyEval_SaveThread()) {}
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;
  ~ReleasedGil();

 private:
  PyThreadState* state_;
};

}  // namespace hazegen::python
