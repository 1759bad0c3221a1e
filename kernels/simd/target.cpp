#include "kernels/simd/target.h"

#include "hazegen/text.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/simd/target.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

namespace hazegen::HWY_NAMESPACE {

const char* own_name() {
  if (HWY_TARGET == HWY_AVX3) return "avx512";
  // Newer Highways have several names for NEON, by extensions that no kernel uses.
  if (HWY_ARCH_ARM_A64 != 0 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128) return "neon";
  return hwy::TargetName(HWY_TARGET);
}

}  // namespace hazegen::HWY_NAMESPACE

#if HWY_ONCE
namespace hazegen {

extern const Kernel<const char*()> own_name;

const std::vector<Target>& supported_targets() {
  // Asked once, since a virtual machine is slow to say what its CPU has.
  static const std::vector<Target> supported = [] {
    std::vector<Target> targets;
    // In a build for one target, the macro is that target and the CPU is not asked.
    const std::int64_t on_this_cpu = HWY_SUPPORTED_TARGETS;
    for (std::int64_t rest = on_this_cpu & HWY_TARGETS; rest != 0; rest &= rest - 1) {
      // A local choice, so that engines on different targets can run side by side.
      hwy::ChosenTarget chosen;
      chosen.Update(rest & -rest);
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
