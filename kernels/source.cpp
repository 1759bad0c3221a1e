#include "kernels/source.h"

#include <algorithm>

#include "kernels/bands.h"

namespace hazegen {
namespace {

/// Words are signed, for the sampler's multiplies: they hold a level less this.
constexpr int kWordBias = 0x8000;

std::int16_t to_word(std::uint32_t level) { return static_cast<std::int16_t>(level - kWordBias); }

/// Takes a texture whose words hold levels times `scale`.
TexturePool::Lease acquire_scaled(const TexturePool& pool, double scale) {
  TexturePool::Lease lease = pool.acquire();
  lease.texture.gain = static_cast<float>(1 / scale);
  lease.texture.bias = lease.texture.words ? static_cast<float>(kWordBias / scale) : 0;
  return lease;
}

/// The bits that a product of colour and alpha loses to fit a word.
int product_shift(const PixelFormat& format) { return 2 * format.depth - 16; }

template <class Sample>
void fill_row(const Picture& picture, int plane, int y, const Texture& texture) {
  const Sample* const samples = picture.planes[plane].row<Sample>(y);
  const Sample* const end = samples + texture.plane.size.width;
  const int alpha_plane = picture.format.colour_planes();
  if (picture.format.alpha && plane != alpha_plane) {
    const int shift = product_shift(picture.format);
    std::transform(samples, end, picture.planes[alpha_plane].row<Sample>(y),
                   texture.plane.row<std::int16_t>(y),
                   [=](std::uint32_t level, std::uint32_t alpha) {
                     return to_word((level * alpha + (1U << shift) / 2) >> shift);
                   });
  } else if (texture.words) {
    std::transform(samples, end, texture.plane.row<std::int16_t>(y), to_word);
  } else {
    std::copy(samples, end, texture.plane.row<Sample>(y));
  }
}

/// The mean of the luma that each chroma sample covers, scaled to fill a word.
template <class Sample>
void fill_coarse_luma_row(const Picture& picture, int y, const Texture& texture) {
  const PixelFormat& format = picture.format;
  const int top = y << format.chroma_shift_y;
  const Sample* const upper = picture.planes[0].row<Sample>(top);
  const Sample* const lower =
      picture.planes[0].row<Sample>(std::min(top + format.chroma_shift_y, picture.size.height - 1));
  auto* const words = texture.plane.row<std::int16_t>(y);
  const auto mean = [=, shift = 16 - format.depth](int left, int right) {
    return to_word((((upper[left] + upper[right] + lower[left] + lower[right]) << shift) + 2) / 4);
  };
  const int pairs = format.chroma_shift_x * picture.size.width / 2;
  for (int x = 0; x < pairs; ++x) words[x] = mean(2 * x, 2 * x + 1);
  for (int x = pairs; x < texture.plane.size.width; ++x) {
    words[x] = mean(x << format.chroma_shift_x, x << format.chroma_shift_x);
  }
}

template <class FillRow>
void fill(const Texture& texture, const FillRow& fill_one) {
  for_each_band(texture.plane.size.height, [&](Band band) {
    for (int y = band.first; y < band.last; ++y) {
      fill_one(y);
      extend_sideways(texture, y);
    }
  });
  extend_vertically(texture);
}

}  // namespace

SourceMaker::SourceMaker(const Look& look, const Canvas& canvas) {
  const PixelFormat& format = canvas.format;
  const Edge edge = look.params().edge;
  for (int plane = 0; plane < format.planes(); ++plane) {
    const bool premultiplied = format.alpha && plane < format.colour_planes();
    pools_.emplace_back(format.plane_size(canvas.size, plane), format.depth > 8 || premultiplied,
                        edge);
  }
  const bool disperses = look.params().dispersion > 0 || look.track(&Params::dispersion) != nullptr;
  if (disperses && format.chroma_shift_x + format.chroma_shift_y > 0) {
    coarse_luma_pool_.emplace(format.plane_size(canvas.size, 1), true, edge);
  }
}

Source SourceMaker::make(SharedPicture picture) const {
  const PixelFormat& format = picture->format;
  const bool bytes = format.depth == 8;
  Source source{.picture = picture};
  for (int plane = 0; plane < format.planes(); ++plane) {
    const bool premultiplied = format.alpha && plane < format.colour_planes();
    const double scale = premultiplied ? 1.0 / (1 << product_shift(format)) : 1;
    const Texture& texture =
        source.planes.emplace_back(acquire_scaled(pools_[plane], scale)).texture;
    const auto fill_one = bytes ? fill_row<std::uint8_t> : fill_row<std::uint16_t>;
    fill(texture, [&](int y) { fill_one(*picture, plane, y, texture); });
  }
  if (coarse_luma_pool_) {
    source.coarse_luma = acquire_scaled(*coarse_luma_pool_, 1 << (16 - format.depth));
    const Texture& texture = source.coarse_luma->texture;
    const auto fill_one =
        bytes ? fill_coarse_luma_row<std::uint8_t> : fill_coarse_luma_row<std::uint16_t>;
    fill(texture, [&](int y) { fill_one(*picture, y, texture); });
  }
  return source;
}

}  // namespace hazegen
