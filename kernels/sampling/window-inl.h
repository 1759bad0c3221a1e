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

/// Fetches the pairs of texels that a filter of kTaps reads. Each 128-bit block of lanes first
/// takes the 16 bytes around its own first texel, and then each lane takes its two from those.
template <class Texel, int kTaps>
class Window {
  static constexpr int kBytes = sizeof(Texel);
  /// A block holds all four taps of bytes, so both pairs come from one load.
  static constexpr bool kSharesLoad = kBytes == 1 && kTaps == 4;
  /// Bytes leave room for a flow that runs backwards a little.
  static constexpr int kSlack = kBytes == 1 ? 4 - kTaps / 2 : 0;

 public:
  /// How far loads reach on either side of the first lane's texel.
  static constexpr int kLeft = kSlack + kTaps / 2 - 1;
  static constexpr int kRight = 4 * kMaxLanes / kBytes + kTaps;

#if HWY_TARGET == HWY_SCALAR
  explicit Window(Int /*offsets*/) {}
  static bool fits(int /*spare*/) { return false; }
  template <class Offset>
  static Int pairs(const Texel* /*texels*/, Offset /*offset*/) {
    return ints(0);
  }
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
    const int texels = kSharesLoad ? kTaps : 2 + spare;
    return hn::AllTrue(
        BitsTag{}, hn::And(at_most(block_, 4 * kLanes - 16), at_most(byte_, 16 - texels * kBytes)));
  }

  /// The pair that starts `offset` from each lane's texel. `texels` points at the first lane's.
  HWY_INLINE Int pairs(const Texel* texels, int offset) const {
    return kSharesLoad ? fetch(texels - 1, byte_, offset + 1) : fetch(texels + offset, byte_, 0);
  }
  /// The same, for offsets up to the `spare` that fitted.
  HWY_INLINE Int pairs(const Texel* texels, Int offsets) const {
    return fetch(texels, byte_ + hn::ShiftLeft<kBytes - 1>(offsets), 0);
  }

 private:
  HWY_INLINE Int fetch(const Texel* texels, Int byte, int skipped_bytes) const {
    const hn::Repartition<Texel, IntTag> tag;
    const Int words = hn::ShiftRight<2>(block_) + (hn::Iota(IntTag{}, 0) & ints(3));
    const Int blocks = hn::TableLookupLanes(hn::BitCast(IntTag{}, hn::LoadU(tag, texels - kSlack)),
                                            hn::IndicesFromVec(IntTag{}, words));
    // An index with its top bit set fetches zero, which widens a byte.
    const Int repeated =
        hn::TableLookupBytes(byte, (hn::Iota(IntTag{}, 0) & ints(3)) * ints(0x04040404));
    const auto steps = static_cast<std::int32_t>(kBytes == 1 ? 0x80018000U : 0x03020100U);
    return hn::TableLookupBytesOr0(blocks, repeated + ints(steps + skipped_bytes * 0x10001));
  }

  Int block_;
  Int byte_;
#endif
};

/// Floats are picked from two whole vectors.
template <int kTaps>
class Window<float, kTaps> {
  static constexpr int kSlack = kLanes / 4;

 public:
  static constexpr int kLeft = kSlack + kTaps / 2 - 1;
  static constexpr int kRight = 3 * kMaxLanes;

  HWY_INLINE explicit Window(Int offsets) : index_(offsets + ints(kSlack)) {}

  HWY_INLINE bool fits(int spare) const {
    return kLanes > 1 && all_within(index_, 2 * kLanes - 1 - spare);
  }

  HWY_INLINE Vec2 pairs(const float* texels, int offset) const {
    return pairs(texels + offset, ints(0));
  }
  HWY_INLINE Vec2 pairs(const float* texels, Int offsets) const {
    return {pick_from_two_vectors(texels - kSlack, index_ + offsets),
            pick_from_two_vectors(texels - kSlack + 1, index_ + offsets)};
  }

 private:
  Int index_;
};

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
