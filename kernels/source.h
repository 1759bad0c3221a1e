// A picture made ready for warping.
#pragma once

#include <optional>
#include <vector>

#include "core/frame.h"
#include "core/look.h"
#include "kernels/texture.h"

namespace hazegen {

struct Source {
  SharedPicture picture;
  /// Its planes. With alpha the colours are premultiplied, so that none leaks out of the clear
  /// parts.
  std::vector<TexturePool::Lease> planes;
  /// Luma on the grid of subsampled chroma, if dispersion needs it.
  std::optional<TexturePool::Lease> coarse_luma;
};

/// Safe to share between threads.
class SourceMaker {
 public:
  SourceMaker(const Look& look, const Canvas& canvas);

  Source make(SharedPicture picture) const;

 private:
  std::vector<TexturePool> pools_;
  std::optional<TexturePool> coarse_luma_pool_;
};

}  // namespace hazegen
