#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include "hazegen/error.h"
#include "tests/support/process.h"

namespace hazegen::test {

inline void check_message(const std::string& message,
                          std::initializer_list<std::string_view> parts) {
  CAPTURE(message);
  CHECK(!message.empty());
  CHECK(!contains(message, "\n"));
  for (const std::string_view part : parts)
    CHECK_MESSAGE(contains(message, part), std::string(part));
}

/// Checks that the call throws a UsageError of one line that holds each part.
inline void check_refused(const std::function<void()>& call,
                          std::initializer_list<std::string_view> parts) {
  std::string message;
  try {
    call();
  } catch (const UsageError& error) {
    message = error.what();
  }
  check_message(message, parts);
}

/// Checks that the program exited with 2, having printed only one line that holds each part.
inline void check_refused(const Outcome& outcome, std::initializer_list<std::string_view> parts) {
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  check_message(outcome.err.substr(0, outcome.err.size() - 1), parts);
}

/// Runs a script that must succeed, and returns what it printed.
inline std::string shell_output(const Scratch& folder, const std::string& script) {
  const Outcome outcome = run_shell(folder, script);
  REQUIRE_MESSAGE(outcome.status == 0, script, '\n', outcome.err);
  return outcome.out;
}

}  // namespace hazegen::test
