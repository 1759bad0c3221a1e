// frei0r's rows are packed, and it has no way to say otherwise. But ffmpeg 5.1 pads them to 16
// pixels, which would shear the haze on footage that is 1080 or 854 wide.
#include "bindings/frei0r/row_stride.h"

#include <dlfcn.h>
#include <malloc.h>

#include <string_view>

namespace hazegen::frei0r {
namespace {

bool is_ffmpeg_5(const void* caller) {
  Dl_info library{};
  if (dladdr(caller, &library) == 0 || !library.dli_fname) return false;
  const std::string_view file = library.dli_fname;
  return file.ends_with("/libavfilter.so.8");
}

}  // namespace

std::ptrdiff_t row_stride(Size size, const void* caller, void* out) {
  constexpr std::ptrdiff_t kPixel = 4;
  constexpr int kAlignment = 16;
  const std::ptrdiff_t packed = kPixel * size.width;
  const std::ptrdiff_t padded = kPixel * ((size.width + kAlignment - 1) / kAlignment * kAlignment);
  if (padded == packed || !is_ffmpeg_5(caller)) return packed;
  // There a frame is one block from malloc, so a release that packs its rows is never overrun.
  return malloc_usable_size(out) >= static_cast<size_t>(padded * size.height) ? padded : packed;
}

}  // namespace hazegen::frei0r
