#include "media/av/frame_view.h"

#include <bit>
#include <cstring>
#include <span>
#include <tuple>

namespace hazegen::av {
namespace {

void release_storage(void* storage, std::uint8_t* /*samples*/) {
  delete static_cast<std::shared_ptr<void>*>(storage);
}

Frame empty_frame(Size size, AVPixelFormat format) {
  Frame frame = make_frame();
  frame->width = size.width;
  frame->height = size.height;
  frame->format = format;
  return frame;
}

/// The channels of an interleaved frame that `format` has.
ImageView interleaved_view(const AVFrame& frame, const PixelFormat& format) {
  ImageView view{{frame.width, frame.height}, format};
  for (int i = 0; i < format.planes(); ++i) {
    const AVComponentDescriptor& channel = layout_of(frame.format).comp[i];
    view.channels[i] = {reinterpret_cast<std::byte*>(frame.data[0]) + channel.offset,
                        frame.linesize[0], channel.step};
  }
  return view;
}

bool has_foreign_byte_order(const AVFrame& frame) {
  const bool is_big_endian = (layout_of(frame.format).flags & AV_PIX_FMT_FLAG_BE) != 0;
  return layout_of(frame.format).comp[0].depth > 8 &&
         is_big_endian != (std::endian::native == std::endian::big);
}

void swap_bytes(const Plane& plane) {
  for (std::uint16_t& sample :
       std::span(plane.row<std::uint16_t>(0), plane.stride / 2 * plane.size.height)) {
    sample = static_cast<std::uint16_t>(sample << 8 | sample >> 8);
  }
}

}  // namespace

AVPixelFormat planar_format(const PixelFormat& format) {
  std::string name = "gray";
  if (format.model == ColourModel::kRgb) name = format.alpha ? "gbrap" : "gbrp";
  if (format.model == ColourModel::kYuv) {
    constexpr const char* kSubsamplings[2][2] = {{"444p", "440p"}, {"422p", "420p"}};
    name = format.alpha ? "yuva" : "yuv";
    name += kSubsamplings[format.chroma_shift_x][format.chroma_shift_y];
  }
  if (format.model == ColourModel::kGrey && format.alpha) return AV_PIX_FMT_NONE;
  if (format.depth > 8) name += format.depth == 32 ? "f32" : std::to_string(format.depth);
  return av_get_pix_fmt(name.c_str());
}

AVChromaLocation chroma_location(ChromaSiting siting) {
  if (siting == ChromaSiting::kCentre) return AVCHROMA_LOC_CENTER;
  return siting == ChromaSiting::kTopLeft ? AVCHROMA_LOC_TOPLEFT : AVCHROMA_LOC_LEFT;
}

Frame as_frame(const Picture& picture) {
  Frame frame = empty_frame(picture.size, planar_format(picture.format));
  for (int i = 0; i < picture.format.planes(); ++i) {
    const int plane = layout_of(frame->format).comp[i].plane;
    frame->data[plane] = picture.planes[i].data;
    frame->linesize[plane] = static_cast<int>(picture.planes[i].stride);
  }
  auto storage = std::make_unique<std::shared_ptr<void>>(picture.storage);
  frame->buf[0] = allocated(av_buffer_create(picture.planes[0].data, 0, release_storage,
                                             storage.get(), AV_BUFFER_FLAG_READONLY));
  std::ignore = storage.release();
  return frame;
}

Picture as_picture(Frame frame, const PixelFormat& format) {
  Picture picture{.size = {frame->width, frame->height}, .format = format};
  bool is_plain = true;
  for (int i = 0; i < format.planes(); ++i) {
    const int plane = layout_of(frame->format).comp[i].plane;
    picture.planes[i] = {frame->data[plane], frame->linesize[plane],
                         format.plane_size(picture.size, i)};
    const auto address = reinterpret_cast<std::uintptr_t>(frame->data[plane]);
    is_plain &= frame->linesize[plane] > 0 &&
                (address | frame->linesize[plane]) % format.bytes_per_sample() == 0;
  }
  picture.storage = std::shared_ptr<AVFrame>(std::move(frame));
  // Raw and flipped frames may run upwards in memory, or start at any byte.
  if (is_plain) return picture;
  Picture copy = Picture::allocate(picture.size, picture.format);
  copy_rows(picture, copy, 0, picture.size.height);
  return copy;
}

bool is_interleaved(int pixel_format) {
  constexpr std::uint64_t kPlainFlags =
      AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_ALPHA | AV_PIX_FMT_FLAG_BE;
  const AVPixFmtDescriptor& layout = layout_of(pixel_format);
  const int depth = layout.comp[0].depth;
  const bool is_yuv = layout.nb_components > 2 && (layout.flags & AV_PIX_FMT_FLAG_RGB) == 0;
  return !is_yuv && (layout.flags & ~kPlainFlags) == 0 && (depth == 8 || depth == 16);
}

Picture deinterleaved(const AVFrame& frame) {
  const AVPixFmtDescriptor& layout = layout_of(frame.format);
  const PixelFormat format{
      .model = layout.nb_components < 3 ? ColourModel::kGrey : ColourModel::kRgb,
      .depth = layout.comp[0].depth,
      .alpha = layout.nb_components % 2 == 0};
  Picture picture = Picture::allocate({frame.width, frame.height}, format);
  copy_image(interleaved_view(frame, format), view_of(picture));
  for (int i = 0; i < format.planes() && has_foreign_byte_order(frame); ++i) {
    swap_bytes(picture.planes[i]);
  }
  return picture;
}

Frame to_frame(const Picture& picture, AVPixelFormat format) {
  if (format == planar_format(picture.format)) return as_frame(picture);
  Frame frame = empty_frame(picture.size, format);
  check(av_frame_get_buffer(frame.get(), 0), "cannot allocate a frame");
  const Plane pixels{frame->data[0], frame->linesize[0], picture.size};
  if (layout_of(frame->format).comp[0].step >
      picture.format.planes() * picture.format.bytes_per_sample()) {
    std::memset(pixels.data, 0xff, pixels.stride * pixels.size.height);  // The spare is opaque.
  }
  copy_image(view_of(picture), interleaved_view(*frame, picture.format));
  if (has_foreign_byte_order(*frame)) swap_bytes(pixels);
  return frame;
}

}  // namespace hazegen::av
