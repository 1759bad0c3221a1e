#pragma once

#include <cstdint>
#include <string_view>

namespace hazegen {

/// FNV-1a. Digests are kept on disk and shared between machines, where std::hash may differ.
inline std::uint64_t digest_of(std::string_view text) {
  std::uint64_t digest = 0xcbf29ce484222325;
  for (const char letter : text) {
    digest = (digest ^ static_cast<std::uint8_t>(letter)) * 0x100000001b3;
  }
  return digest;
}

}  // namespace hazegen
