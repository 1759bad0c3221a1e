// Moves samples between planes, interleaved pixels and any other strides.
#include "kernels/sampling/layout.h"

#include <algorithm>
#include <cstring>
#include <optional>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sampling/layout.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd/shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace hazegen::HWY_NAMESPACE {
namespace {

/// For pixels that hold all the channels and nothing else: the channel at each place in a pixel.
std::optional<std::array<int, 4>> packed_order(const ConstImageView& view) {
  const int count = view.format.planes();
  const int bytes = view.format.bytes_per_sample();
  if (count == 1 || view.format.is_subsampled()) return {};
  const auto& first = *std::ranges::min_element(
      view.channels.begin(), view.channels.begin() + count, {}, &ConstImageView::Channel::data);
  if ((reinterpret_cast<std::intptr_t>(first.data) | first.row_stride) % bytes != 0) return {};
  std::array<int, 4> order{};
  for (int place = 0; place < count; ++place) {
    const ConstImageView::Channel wanted{first.data + place * bytes, first.row_stride,
                                         count * bytes};
    order[place] =
        static_cast<int>(std::ranges::find(view.channels, wanted) - view.channels.begin());
    if (order[place] >= count) return {};
  }
  return order;
}

/// These two do whole vectors, and return how many pixels that is.
template <class Sample>
int deinterleave(const Sample* pixels, int count, int width, Sample* const (&planes)[4]) {
  const hn::ScalableTag<Sample> tag;
  const auto lanes = static_cast<int>(hn::Lanes(tag));
  int x = 0;
  for (; x + lanes <= width; x += lanes, pixels += count * lanes) {
    auto a = hn::Zero(tag);
    auto b = a;
    auto c = a;
    auto d = a;
    if (count == 2) hn::LoadInterleaved2(tag, pixels, a, b);
    if (count == 3) hn::LoadInterleaved3(tag, pixels, a, b, c);
    if (count == 4) hn::LoadInterleaved4(tag, pixels, a, b, c, d);
    hn::StoreU(a, tag, planes[0] + x);
    hn::StoreU(b, tag, planes[1] + x);
    if (count > 2) hn::StoreU(c, tag, planes[2] + x);
    if (count > 3) hn::StoreU(d, tag, planes[3] + x);
  }
  return x;
}

template <class Sample>
int interleave(const Sample* const (&planes)[4], int count, int width, Sample* pixels) {
  const hn::ScalableTag<Sample> tag;
  const auto lanes = static_cast<int>(hn::Lanes(tag));
  int x = 0;
  for (; x + lanes <= width; x += lanes, pixels += count * lanes) {
    const auto at = [&](int place) HWY_ATTR { return hn::LoadU(tag, planes[place] + x); };
    if (count == 2) hn::StoreInterleaved2(at(0), at(1), tag, pixels);
    if (count == 3) hn::StoreInterleaved3(at(0), at(1), at(2), tag, pixels);
    if (count == 4) hn::StoreInterleaved4(at(0), at(1), at(2), at(3), tag, pixels);
  }
  return x;
}

/// Copies one row of a channel, from column `first` on.
template <class Sample>
void copy_strided(ConstImageView::Channel from, ImageView::Channel to, int y, int first,
                  int width) {
  const std::byte* source = from.row(y);
  std::byte* destination = to.row(y);
  if (from.sample_stride == sizeof(Sample) && to.sample_stride == sizeof(Sample)) {
    std::memcpy(destination, source, width * sizeof(Sample));
    return;
  }
  for (int x = first; x < width; ++x) {
    std::memcpy(destination + x * to.sample_stride, source + x * from.sample_stride,
                sizeof(Sample));
  }
}

template <class Sample>
void copy_samples(const ConstImageView& from, const ImageView& to, Band band) {
  const PixelFormat& format = to.format;
  const int count = format.planes();
  const auto from_order = is_planar(to) ? packed_order(from) : std::nullopt;
  const auto to_order = is_planar(from) ? packed_order(to) : std::nullopt;
  for (int y = band.first; y < band.last; ++y) {
    int done = 0;
    if (const auto order = from_order ? from_order : to_order) {
      const Sample* sources[4] = {};
      Sample* destinations[4] = {};
      for (int place = 0; place < count; ++place) {
        sources[place] = reinterpret_cast<const Sample*>(from.channels[(*order)[place]].row(y));
        destinations[place] = reinterpret_cast<Sample*>(to.channels[(*order)[place]].row(y));
      }
      done = from_order ? deinterleave(sources[0], count, to.size.width, destinations)
                        : interleave(sources, count, to.size.width, destinations[0]);
    }
    for (int i = 0; i < count; ++i) {
      const int shift = format.is_chroma(i) ? format.chroma_shift_y : 0;
      if ((y & shift) != 0) continue;
      copy_strided<Sample>(from.channels[i], to.channels[i], y >> shift, done,
                           format.plane_size(to.size, i).width);
    }
  }
}

}  // namespace

void copy_band(const ConstImageView& from, const ImageView& to, Band band) {
  switch (to.format.bytes_per_sample()) {
    case 1: return copy_samples<std::uint8_t>(from, to, band);
    case 2: return copy_samples<std::uint16_t>(from, to, band);
    default: return copy_samples<float>(from, to, band);
  }
}

}  // namespace hazegen::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hazegen {

bool is_planar(const ConstImageView& view) {
  const int bytes = view.format.bytes_per_sample();
  const auto used = std::span(view.channels).first(view.format.planes());
  return std::ranges::all_of(used, [=](const ConstImageView::Channel& channel) {
    return channel.sample_stride == bytes &&
           (reinterpret_cast<std::intptr_t>(channel.data) | channel.row_stride) % bytes == 0;
  });
}

}  // namespace hazegen

HAZEGEN_EXPORT(copy_band)
#endif
