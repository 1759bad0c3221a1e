#include "kernels/target.h"

#include "core/text.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/target.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

namespace hazegen::HWY_NAMESPACE {

const char* own_name() { return HWY_TARGET == HWY_AVX3 ? "avx512" : hwy::TargetName(HWY_TARGET); }

}  // namespace hazegen::HWY_NAMESPACE

#if HWY_ONCE
namespace hazegen {

extern const Kernel<const char*()> own_name;

std::vector<Target> supported_targets() {
  std::vector<Target> targets;
  for (const auto bit : hwy::SupportedAndGeneratedTargets()) {
    // A local choice, so that renderers on different targets can run side by side.
    hwy::ChosenTarget chosen;
    chosen.Update(bit);
    targets.push_back({chosen.GetIndex()});
  }
  return targets;
}

std::string target_name(Target target) { return to_lower(own_name(target)); }

}  // namespace hazegen

HAZEGEN_EXPORT(own_name)
#endif
