// The work goes by strips one vector wide, and by the columns of the core. Within one of those, a
// few rows of sums stay in registers while the rows of light go by.
#include "kernels/sampling/seeing/scatter.h"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/seeing/scatter.cpp"
#include <hwy/foreach_target.h>

#include "kernels/sampling/seeing/nodes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// Rows that are summed together. x86 has only 16 registers before AVX-512.
constexpr int kRows = HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 ? 2 : 4;

template <int kPlanes>
class Scatter {
 public:
  Scatter(const PsfLayout& layout, const NodeValues& cores, std::span<const Plane> planes,
          Band rows)
      : layout_(layout),
        cores_(cores),
        planes_(planes),
        size_(planes[0].size),
        rows_(rows),
        sources_{std::max(rows.first - layout.radius, 0),
                 std::min(rows.last + layout.radius, size_.height)},
        wide_(round_up(kLanes + 2 * layout.radius, kLanes)),
        taps_high_(layout.side() + 2 * (kRows - 1)),
        light_((sources_.last - sources_.first) * kPlanes * wide_),
        taps_(((sources_.last - sources_.first) / kNodeSpacing + 3) * taps_high_ * kLanes),
        sums_(round_up(rows.last - rows.first, kRows) * kPlanes * kLanes) {}

  void strip(int x, std::span<const Picture> sums) const {
    copy_light(x - layout_.radius);
    std::fill_n(+sums_, round_up(rows_.last - rows_.first, kRows) * kPlanes * kLanes, 0.0f);
    for (int dx = -layout_.radius; dx <= layout_.radius; ++dx) {
      int reach = layout_.radius;
      while (reach >= 0 && layout_.shares[layout_.tap(dx, reach)] == 0) --reach;
      interpolate_taps(x - dx, dx, reach);
      for (int y = rows_.first; y < rows_.last; y += kRows) add_column(dx, reach, y);
    }
    for (int y = 0; y < rows_.last - rows_.first; ++y) {
      for (int plane = 0; plane < kPlanes; ++plane) {
        store(load(sums_ + (y * kPlanes + plane) * kLanes),
              sums[plane].planes[0].row<float>(y) + x);
      }
    }
  }

 private:
  /// Packed together, the light that a strip reads fits the cache. None comes from outside.
  HWY_INLINE void copy_light(int left) const {
    const int first = std::max(-left, 0);
    const int last = std::min(wide_, size_.width - left);
    float* to = light_;
    for (int y = sources_.first; y < sources_.last; ++y) {
      for (int plane = 0; plane < kPlanes; ++plane, to += wide_) {
        const float* const from = planes_[plane].template row<float>(y);
        if (last - first == wide_) {
          // The strips go across too many rows at once for the processor to see a pattern.
          hwy::Prefetch(from + left + wide_ + kMaxLanes);
          for (int x = 0; x < wide_; x += kLanes) store(load(from + left + x), to + x);
        } else {
          std::fill_n(to, wide_, 0.0f);
          std::copy(from + left + first, from + left + last, to + first);
        }
      }
    }
  }

  /// The vector of one tap, at a row of nodes.
  float* tap(int node_row, int dy) const {
    const int row = node_row - sources_.first / kNodeSpacing;
    return taps_ + (row * taps_high_ + taps_high_ / 2 + dy) * kLanes;
  }

  /// One column of the core, as the pixels from `x` on have it on each row of nodes.
  HWY_INLINE void interpolate_taps(int x, int dx, int reach) const {
    const BetweenNodes between(x, size_.width);
    const int stride = cores_.stride();
    const int ahead = x / kNodeSpacing + kMaxLanes + 4;
    for (int row = sources_.first / kNodeSpacing; row < nodes_across(sources_.last); ++row) {
      const float* const from = cores_.row(row, layout_.tap(dx, 0));
      float* const to = tap(row, 0);
      for (int dy = -reach; dy <= reach; ++dy) {
        store(between(from + dy * stride), to + dy * kLanes);
        hwy::Prefetch(from + dy * stride + ahead);
      }
      for (int dy = reach + 1; dy < reach + kRows; ++dy) {
        store(0.0f, to + dy * kLanes);
        store(0.0f, to - dy * kLanes);
      }
    }
  }

  /// Adds what that column sends to the rows from `y` on.
  HWY_INLINE void add_column(int dx, int reach, int y) const {
    float* const stored = sums_ + (y - rows_.first) * kPlanes * kLanes;
    Float sums[kRows * kPlanes];
#pragma GCC unroll 20
    for (int i = 0; i < kRows * kPlanes; ++i) sums[i] = load(stored + i * kLanes);

    const int last = std::min(y + kRows + reach, sources_.last);
    const std::ptrdiff_t wide = wide_;
    const std::ptrdiff_t to_lower = taps_high_ * kLanes;
    int source = std::max(y - reach, sources_.first);
    const float* light = light_ + (source - sources_.first) * kPlanes * wide + layout_.radius - dx;
    const float* upper = tap(source / kNodeSpacing, y - source);
    for (; source < last; light += kPlanes * wide) {
      const Float down = kFractions[source & (kNodeSpacing - 1)];
      Float lights[kPlanes];
#pragma GCC unroll 5
      for (int plane = 0; plane < kPlanes; ++plane) lights[plane] = load(light + plane * wide);
#pragma GCC unroll 4
      for (int row = 0; row < kRows; ++row) {
        const Float weight =
            mix(load(upper + row * kLanes), load(upper + to_lower + row * kLanes), down);
#pragma GCC unroll 5
        for (int plane = 0; plane < kPlanes; ++plane) {
          sums[row * kPlanes + plane] = fma(lights[plane], weight, sums[row * kPlanes + plane]);
        }
      }
      upper += ((++source & (kNodeSpacing - 1)) == 0 ? to_lower : 0) - kLanes;
    }
#pragma GCC unroll 20
    for (int i = 0; i < kRows * kPlanes; ++i) store(sums[i], stored + i * kLanes);
  }

  const PsfLayout& layout_;
  const NodeValues& cores_;
  std::span<const Plane> planes_;
  Size size_;
  Band rows_;
  Band sources_;  ///< The rows whose light reaches `rows_`.
  int wide_;
  int taps_high_;  ///< A column of the core, with zeros at its ends for the rows that miss it.
  Row light_;
  Row taps_;
  Row sums_;
};

template <int kPlanes>
void scatter_planes(const PsfLayout& layout, const NodeValues& cores, std::span<const Plane> planes,
                    Band rows, std::span<const Picture> sums) {
  const Scatter<kPlanes> scatter(layout, cores, planes, rows);
  for (int x = 0; x < planes[0].size.width; x += kLanes) scatter.strip(x, sums);
}

}  // namespace

void scatter_cores(const PsfLayout& layout, const NodeValues& cores, std::span<const Plane> planes,
                   Band rows, std::span<const Picture> sums) {
  constexpr std::array kByPlanes{scatter_planes<2>, scatter_planes<3>, scatter_planes<4>,
                                 scatter_planes<5>};
  kByPlanes.at(planes.size() - 2)(layout, cores, planes, rows, sums);
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
HAZEGEN_EXPORT(scatter_cores)
#endif
