// The entry point that each fuzzer shares. Refusing text is fine; a crash or a broken property is
// not.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "hazegen/error.h"

namespace hazegen {

void fuzz(std::string_view text);

inline void require(bool property) {
  if (!property) std::abort();
}

}  // namespace hazegen

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  try {
    hazegen::fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const hazegen::UsageError& error) {
    hazegen::require(std::string_view(error.what()).find('\n') == std::string_view::npos);
  }
  return 0;
}
