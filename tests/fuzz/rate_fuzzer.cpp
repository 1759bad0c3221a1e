#include "fuzzer.h"
#include "hazegen/limits.h"
#include "hazegen/units.h"

void hazegen::fuzz(std::string_view text) {
  const std::optional<Rate> rate = parse_rate(text);
  if (!rate) return;
  require(rate->per_second() >= kMinFps && rate->per_second() <= kMaxFps);
  require(parse_rate(format_rate(*rate)) == rate);
}
