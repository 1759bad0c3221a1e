// Fetches texels without a gather.
#if defined(HAZEGEN_KERNELS_WINDOW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HAZEGEN_KERNELS_WINDOW_INL_H
#undef HAZEGEN_KERNELS_WINDOW_INL_H
#else
#define HAZEGEN_KERNELS_WINDOW_INL_H
#endif

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {

/// Fetches pairs of texels from one load. Each 128-bit block of lanes first takes the 16 bytes
/// around its own first texel, and then each lane takes its two from those.
template <class Texel>
class Window {
 public:
  static constexpr int kBytes = sizeof(Texel);
  /// Bytes leave room for a flow that runs backwards a little.
  static constexpr int kSlack = kBytes == 1 ? 3 : 0;

#if HWY_TARGET == HWY_SCALAR
  explicit Window(Int /*offsets*/) {}
  static bool fits(int /*spare*/) { return false; }
  static Int pairs(const Texel* /*texels*/, Int further = ints(0)) { return further; }
#else
  /// `offsets` are each lane's texel less the first lane's.
  HWY_INLINE explicit Window(Int offsets) {
    const Int bytes = hn::ShiftLeft<kBytes - 1>(offsets);
    block_ = hn::Broadcast<0>(bytes) & ints(~3);
    byte_ = bytes - block_ + ints(kSlack);
  }

  /// With room for each lane to look `spare` texels further.
  HWY_INLINE bool fits(int spare) const {
    const auto at_most = [](Int x, int last)
                             HWY_ATTR { return hn::Lt(hn::BitCast(BitsTag{}, x), bits(last + 1)); };
    return hn::AllTrue(BitsTag{}, hn::And(at_most(block_, 4 * kLanes - 16),
                                          at_most(byte_, 16 - (2 + spare) * kBytes)));
  }

  /// `texels` points at the first lane's.
  HWY_INLINE Int pairs(const Texel* texels) const { return fetch(texels, byte_); }
  HWY_INLINE Int pairs(const Texel* texels, Int further) const {
    return fetch(texels, byte_ + hn::ShiftLeft<kBytes - 1>(further));
  }

 private:
  HWY_INLINE Int fetch(const Texel* texels, Int byte) const {
    const hn::Repartition<Texel, IntTag> tag;
    const Int words = hn::ShiftRight<2>(block_) + (hn::Iota(IntTag{}, 0) & ints(3));
    const Int blocks = hn::TableLookupLanes(hn::BitCast(IntTag{}, hn::LoadU(tag, texels - kSlack)),
                                            hn::IndicesFromVec(IntTag{}, words));
    // An index with its top bit set fetches zero, which widens a byte.
    const Int repeated =
        hn::TableLookupBytes(byte, (hn::Iota(IntTag{}, 0) & ints(3)) * ints(0x04040404));
    const auto steps = static_cast<std::int32_t>(kBytes == 1 ? 0x80018000U : 0x03020100U);
    return hn::TableLookupBytesOr0(blocks, repeated + ints(steps));
  }

  Int block_;
  Int byte_;
#endif
};

/// Floats are picked from two whole vectors.
template <>
class Window<float> {
 public:
  static constexpr int kSlack = kLanes / 4;

  HWY_INLINE explicit Window(Int offsets) : index_(offsets + ints(kSlack)) {}

  HWY_INLINE bool fits(int spare) const {
    return kLanes > 1 && all_within(index_, 2 * kLanes - 1 - spare);
  }

  HWY_INLINE Vec2 pairs(const float* texels, Int further = ints(0)) const {
    return {pick_from_two_vectors(texels - kSlack, index_ + further),
            pick_from_two_vectors(texels - kSlack + 1, index_ + further)};
  }

 private:
  Int index_;
};

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
