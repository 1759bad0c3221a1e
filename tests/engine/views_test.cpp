// Any layout of the caller's memory gives the same pixels, and a view that cannot be is refused.
#include <algorithm>
#include <cmath>
#include <map>

#include "tests/engine/images.h"
#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

/// Lays an image out in memory, which has room for any of these.
using Layout = std::function<ImageView(std::byte* memory, const PixelFormat& format)>;

constexpr size_t kRoomBytes = size_t{64} * kImageSize.width * kImageSize.height;
constexpr size_t kGuardBytes = 256;

ImageView packed_planes(std::byte* memory, const PixelFormat& format) {
  return ImageView::planar(memory, kImageSize, format);
}

ImageView packed_pixels(std::byte* memory, const PixelFormat& format) {
  return ImageView::interleaved(memory, kImageSize, format);
}

/// The layout, after `change(channel, size of its plane)`.
template <class Change>
Layout changed(const Layout& layout, Change change) {
  return [=](std::byte* memory, const PixelFormat& format) {
    ImageView view = layout(memory, format);
    for (int i = 0; i < format.planes(); ++i) {
      change(view.channels[i], format.plane_size(view.size, i));
    }
    return view;
  };
}

std::map<std::string, Layout> all_layouts() {
  const auto flip = [](ImageView::Channel& channel, Size size) {
    channel = {channel.row(size.height - 1), -channel.row_stride, channel.sample_stride};
  };
  const auto mirror = [](ImageView::Channel& channel, Size size) {
    channel.data += (size.width - 1) * channel.sample_stride;
    channel.sample_stride *= -1;
  };
  const auto transpose = [](ImageView::Channel& channel, Size size) {
    channel = {channel.data, channel.sample_stride, channel.sample_stride * size.height};
  };
  const auto misalign = [](ImageView::Channel& channel, Size /*size*/) { ++channel.data; };
  const auto pad_rows = [](ImageView::Channel& channel, Size /*size*/) { channel.row_stride += 3; };
  const auto pad_pixels = [](ImageView::Channel& channel, Size size) {
    channel.sample_stride += channel.sample_stride / 3;
    channel.row_stride = channel.sample_stride * size.width;
  };
  const Layout reversed = [](std::byte* memory, const PixelFormat& format) {
    ImageView view = packed_pixels(memory, format);
    std::reverse(view.channels.begin(), view.channels.begin() + format.colour_planes());
    return view;
  };
  const Layout semi_planar = [](std::byte* memory, const PixelFormat& format) {
    ImageView view = packed_planes(memory, format);
    if (format.colour_planes() < 3) return view;
    auto& [first, row_stride, sample_stride] = view.channels[1];
    row_stride *= 2;
    sample_stride *= 2;
    view.channels[2] = {first + format.bytes_per_sample(), row_stride, sample_stride};
    return view;
  };
  return {{"planar", packed_planes},
          {"interleaved", packed_pixels},
          {"BGR", reversed},
          {"RGBX", changed(packed_pixels, pad_pixels)},
          {"NV12", semi_planar},
          {"planar, bottom up", changed(packed_planes, flip)},
          {"interleaved, bottom up", changed(packed_pixels, flip)},
          {"right to left", changed(packed_pixels, mirror)},
          {"by columns", changed(packed_planes, transpose)},
          {"planar, unaligned", changed(packed_planes, misalign)},
          {"odd stride, unaligned", changed(changed(packed_pixels, pad_rows), misalign)}};
}

/// An image in a layout, with a known byte everywhere else.
struct LaidOut {
  LaidOut(const Layout& layout, Image image)
      : memory(kRoomBytes, std::byte{0xa5}),
        view(layout(memory.data() + kGuardBytes, image.format)) {
    const ImageView from = image.view();
    for_each_sample(view, [&](int plane, int x, int y) {
      std::memcpy(address_of(view, plane, x, y), address_of(from, plane, x, y),
                  view.format.bytes_per_sample());
    });
  }

  std::vector<std::byte> memory;
  ImageView view;
};

bool holds(const LaidOut& got, const Layout& layout, const Image& expected) {
  return got.memory == LaidOut(layout, expected).memory;
}

}  // namespace

TEST_CASE("every layout gives the same pixels, even in place, and no other byte changes") {
  const Settings settings = Settings().set("strength", 0.02).set("mask", "circle");
  const Engine engine;
  for (const PixelFormat& format :
       {kRgb8, kRgba8, kGrey8, kYuv420, kRgbFloat,
        PixelFormat{.depth = 10, .chroma_shift_x = 1, .chroma_shift_y = 1},
        PixelFormat{.model = ColourModel::kRgb, .depth = 16, .alpha = true}}) {
    Image image = noise_image(format);
    const Image expected = hazed(settings, image);
    REQUIRE(expected != image);
    for (const auto& entry : all_layouts()) {
      INFO(entry.first, ", ", format.planes(), " planes of ", format.depth, " bits");
      const Layout& layout = entry.second;
      const LaidOut in(layout, image);
      const LaidOut out(layout, Image(format));
      engine.draw(settings, 1, {.image = in.view}, {.frame = out.view});
      CHECK(holds(out, layout, expected));
      CHECK(holds(in, layout, image));

      copy_image(image.view(), out.view);
      CHECK(holds(out, layout, image));
      engine.draw(settings, 1, {.image = in.view}, {.frame = in.view});
      CHECK(holds(in, layout, expected));
    }
  }
}

TEST_CASE("scenes, mattes and maps take every layout too") {
  const Engine engine;
  for (const std::string_view scene : find_param("scene").choices) {
    const Settings settings = Settings().set("scene", scene).set("strength", 0.01);
    Image mask = noise_image(kGreyFloat);
    Image frame(kYuv420);
    Image flow(kVectorFloat);
    engine.draw(settings, 1, {.mask = mask.view()}, {.frame = frame.view(), .flow = flow.view()});
    for (const auto& entry : all_layouts()) {
      INFO(std::string(scene), ", ", entry.first);
      const Layout& layout = entry.second;
      const LaidOut laid_mask(layout, mask);
      const LaidOut laid_frame(layout, Image(kYuv420));
      const LaidOut laid_flow(layout, Image(kVectorFloat));
      engine.draw(settings, 1, {.mask = laid_mask.view},
                  {.frame = laid_frame.view, .flow = laid_flow.view});
      CHECK(holds(laid_frame, layout, frame));
      CHECK(holds(laid_flow, layout, flow));
    }
  }
}

TEST_CASE("a view that cannot be is refused by name, and nothing is written") {
  Image image = noise_image(kRgb8);
  Image frame(kRgb8);
  Image grey(kGrey8);
  Image small(kGrey8, {4, 4});
  FrameInputs in;
  FrameOutputs out;
  const auto refused = [&](const auto& spoil, std::initializer_list<std::string_view> parts) {
    in = {.image = image.view()};
    out = {.frame = frame.view()};
    spoil();
    check_refused([&] { Engine().draw(Settings(), 1, in, out); }, parts);
    CHECK(frame == Image(kRgb8));
  };
  refused([&] { out.frame = {}; }, {"frame", "no memory"});
  refused([&] { out.frame.size = {-1, 5}; }, {"frame", "size"});
  refused([&] { out.frame.size = {16384, 16384}; }, {"frame", "size"});
  refused([&] { out.frame.format.depth = 24; }, {"frame", "depth"});
  refused([&] { out.frame.format.chroma_shift_x = 1; }, {"frame", "chroma"});
  refused([&] { out.frame.format.full_range = false; }, {"frame", "full range"});
  refused([&] { out.frame.format.kr = NAN; }, {"frame", "luma weights"});
  refused([&] { out.frame.format.model = ColourModel::kVector; }, {"frame", "RGB"});
  refused([&] { out.frame.channels[2].data = nullptr; }, {"frame", "channel 2"});
  refused([&] { out.frame.channels[1].row_stride = 5; }, {"frame", "overlap"});
  refused([&] { in.image.channels[0].row_stride = PTRDIFF_MIN; }, {"image", "stride"});
  refused([&] { in.image.size.width = 70; }, {"image", "70x37", "71x37"});
  refused([&] { in.image = grey.view(); }, {"image", "format"});
  refused([&] { in.mask = image.view(); }, {"mask", "grey"});
  refused([&] { in.holdout = small.view(); }, {"holdout", "4x4"});
  refused([&] { in.pixel_aspect = 0; }, {"pixel aspect"});
  refused([&] { out.flow = grey.view(); }, {"flow", "kVectorFloat"});
  refused([&] { out.blur = grey.view(); }, {"blur", "kGreyFloat"});
  refused([&] { out.tilt = grey.view(); }, {"tilt", "format"});
  check_refused([&] { copy_image(image.view(), grey.view()); }, {"format"});
}

}  // namespace hazegen::test
