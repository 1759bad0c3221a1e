#pragma once

#include <array>
#include <memory>

#include "files/file.h"

namespace hazegen {

/// Writes a new file from its start, past the page cache if it is large. Filling that cache with
/// hundreds of megabytes a second costs more time than a solid-state disk does.
class UncachedWriter {
 public:
  /// `file` outlives it.
  explicit UncachedWriter(File& file) : file_(file) {}

  void write(const void* bytes, size_t count);
  /// Writes what is left, and leaves the file open.
  void finish();

 private:
  /// O_DIRECT takes whole blocks from aligned memory.
  struct alignas(4096) Buffer {
    std::array<char, size_t{4} << 20> bytes;
  };

  void write_full_buffer();

  File& file_;
  std::unique_ptr<Buffer> buffer_ = std::make_unique_for_overwrite<Buffer>();
  size_t used_ = 0;
};

}  // namespace hazegen
