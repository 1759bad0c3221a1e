#include "fuzzer.h"
#include "hazegen/units.h"

void hazegen::fuzz(std::string_view text) {
  const std::optional<Size> size = parse_size(text);
  if (size) require(within_limits(*size) && parse_size(format_size(*size)) == size);
}
