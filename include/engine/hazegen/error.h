#pragma once

#include <stdexcept>

/// Marks what the shared libraries export.
#define HAZEGEN_API __attribute__((visibility("default")))

namespace hazegen {

/// The work failed: an unreadable input, a full disk. The message is one line.
class HAZEGEN_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The request is wrong, and no work was started: an unknown name, a value out of range.
class HAZEGEN_API UsageError : public Error {
 public:
  using Error::Error;
};

/// The caller asked the work to stop.
class HAZEGEN_API Cancelled : public Error {
 public:
  Cancelled() : Error("interrupted") {}
};

}  // namespace hazegen
