#include "media/colour/resample.h"

extern "C" {
#include <libswscale/swscale.h>
}

#include <algorithm>
#include <cmath>
#include <cstring>

#include "media/av/frame_view.h"

namespace hazegen {
namespace {

/// Scales the colour planes. RGB poses as YUV, so that libswscale converts no colours.
void scale_planes(const Picture& from, const Picture& to, const Resampling& how) {
  constexpr std::string_view kFailure = "cannot scale a picture";
  const std::unique_ptr<SwsContext, av::Free<sws_freeContext>> scaler(
      av::allocated(sws_alloc_context()));
  const auto set = [&](const std::string& option, std::int64_t value) {
    av::check(av_opt_set_int(scaler.get(), option.c_str(), value, 0), kFailure);
  };
  struct Pointers {
    std::array<std::uint8_t*, 4> data{};
    std::array<int, 4> strides{};
  };
  const auto describe = [&](const std::string& side, const Picture& picture, ChromaSiting siting) {
    PixelFormat posed = picture.format;
    posed.alpha = false;
    if (posed.model == ColourModel::kRgb) posed.model = ColourModel::kYuv;
    set(side + "w", picture.size.width);
    set(side + "h", picture.size.height);
    set(side + "_format", av::planar_format(posed));
    // In 256ths of a luma sample.
    set(side + "_h_chr_pos", siting == ChromaSiting::kCentre ? 128 * posed.chroma_shift_x : 0);
    set(side + "_v_chr_pos", siting == ChromaSiting::kTopLeft ? 0 : 128 * posed.chroma_shift_y);
    Pointers pointers;
    for (int i = 0; i < posed.planes(); ++i) {
      pointers.data[i] = picture.planes[i].data;
      pointers.strides[i] = static_cast<int>(picture.planes[i].stride);
    }
    return pointers;
  };
  const Pointers source = describe("src", from, how.from_siting);
  const Pointers target = describe("dst", to, how.to_siting);
  const int filter = how.smoothing == Smoothing::kSharp ? SWS_BICUBIC : SWS_BILINEAR;
  set("sws_flags", filter | SWS_ACCURATE_RND | SWS_BITEXACT);
  av::check(sws_init_context(scaler.get(), nullptr, nullptr), kFailure);
  av::check(sws_scale(scaler.get(), source.data.data(), source.strides.data(), 0, from.size.height,
                      target.data.data(), target.strides.data()),
            kFailure);
}

}  // namespace

Picture resample(const Picture& picture, const Resampling& to) {
  PixelFormat format = picture.format;
  format.chroma_shift_x = to.chroma_shift_x;
  format.chroma_shift_y = to.chroma_shift_y;
  if (to.size == picture.size && format == picture.format) return picture;

  Picture result = Picture::allocate(to.size, format);
  scale_planes(picture, result, to);
  if (format.alpha) {
    const int alpha = format.colour_planes();
    scale_planes(plane_as_grey(picture, alpha), plane_as_grey(result, alpha), to);
  }
  return result;
}

Picture cropped(const Picture& picture, Crop crop) {
  const PixelFormat& format = picture.format;
  // A whole number of chroma samples, which leaves at least one pixel.
  const auto margin = [](int length, double kept, int shift) {
    const auto pixels = static_cast<int>(std::lround(length * (1 - kept) / 2));
    return std::min(pixels, (length - 1) / 2) >> shift << shift;
  };
  const int left = margin(picture.size.width, crop.width, format.chroma_shift_x);
  const int top = margin(picture.size.height, crop.height, format.chroma_shift_y);
  Picture view = picture;
  view.size = {picture.size.width - 2 * left, picture.size.height - 2 * top};
  for (int i = 0; i < format.planes(); ++i) {
    const Size skipped = format.plane_size({left, top}, i);
    Plane& plane = view.planes[i];
    plane.data = plane.row(skipped.height) + skipped.width * format.bytes_per_sample();
    plane.size = format.plane_size(view.size, i);
  }
  return view;
}

Picture extended(const Picture& picture, Size size) {
  Picture result = Picture::allocate(size, picture.format);
  const size_t bytes = picture.format.bytes_per_sample();
  for (int i = 0; i < picture.format.planes(); ++i) {
    const Plane& from = picture.planes[i];
    const Plane& to = result.planes[i];
    for (int y = 0; y < to.size.height; ++y) {
      std::uint8_t* const row = to.row(y);
      std::memcpy(row, from.row(std::min(y, from.size.height - 1)), from.size.width * bytes);
      for (int x = from.size.width; x < to.size.width; ++x) {
        std::memcpy(row + x * bytes, row + (x - 1) * bytes, bytes);
      }
    }
  }
  return result;
}

}  // namespace hazegen
