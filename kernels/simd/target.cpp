#include "kernels/simd/target.h"

#include "hazegen/text.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/simd/target.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

namespace hazegen::HWY_NAMESPACE {

const char* own_name() { return HWY_TARGET == HWY_AVX3 ? "avx512" : hwy::TargetName(HWY_TARGET); }

}  // namespace hazegen::HWY_NAMESPACE

#if HWY_ONCE
namespace hazegen {

extern const Kernel<const char*()> own_name;

const std::vector<Target>& supported_targets() {
  // Asked once, since a virtual machine is slow to say what its CPU has.
  static const std::vector<Target> supported = [] {
    std::vector<Target> targets;
    for (const auto bit : hwy::SupportedAndGeneratedTargets()) {
      // A local choice, so that engines on different targets can run side by side.
      hwy::ChosenTarget chosen;
      chosen.Update(bit);
      targets.push_back({chosen.GetIndex()});
    }
    return targets;
  }();
  return supported;
}

std::string target_name(Target target) { return to_lower(own_name(target)); }

}  // namespace hazegen

HAZEGEN_EXPORT(own_name)
#endif
