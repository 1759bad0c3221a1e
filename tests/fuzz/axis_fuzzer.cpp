#include "fuzzer.h"
#include "hazegen/settings.h"
#include "sweep/axis.h"

// The first byte picks the mode and the parameter, whose names a fuzzer would take long to find.
void hazegen::fuzz(std::string_view text) {
  if (text.empty()) return;
  const auto choice = static_cast<unsigned char>(text.front());
  const ParamSpec& param = param_table()[choice / 2 % param_table().size()];
  const SweepAxis axis(std::string(param.name) + '=' + std::string(text.substr(1)),
                       choice % 2 == 0 ? SweepMode::kGrid : SweepMode::kSampled);
  const std::uint64_t last = axis.size() - 1;
  try {
    for (const std::uint64_t index :
         {std::uint64_t{0}, last / 3, last / 2, last - last / 7, last}) {
      Settings().set(param.name, axis.value(index));
    }
  } catch (const UsageError&) {
    require(false);
  }
}
