#include "media/write/output_format.h"

#include <doctest/doctest.h>

#include <vector>

#include "media/write/writer.h"
#include "tests/support/scratch.h"

namespace hazegen {
namespace {

std::vector<PixelFormat> every_input_format() {
  std::vector<PixelFormat> formats;
  for (const int depth : {8, 9, 10, 12, 14, 16}) {
    for (const ColourModel model : {ColourModel::kYuv, ColourModel::kRgb, ColourModel::kGrey}) {
      formats.push_back({.model = model, .depth = depth});
      formats.push_back({.model = model, .depth = depth, .alpha = true});
    }
    formats.push_back({.depth = depth, .chroma_shift_x = 1});
    formats.push_back({.depth = depth, .chroma_shift_y = 1});
    formats.push_back({.depth = depth, .chroma_shift_x = 1, .chroma_shift_y = 1});
  }
  return formats;
}

TEST_CASE("whatever an input holds, each encoder takes what it is stored as") {
  const std::pair<std::string, Codec> outputs[] = {
      {"a.mp4", Codec::kH264}, {"a.webm", Codec::kVp9}, {"a.mov", Codec::kProres},
      {"a.mkv", Codec::kFfv1}, {"a.png", Codec::kAuto}, {"a.gif", Codec::kAuto}};
  const test::Scratch folder;
  for (const auto& [name, codec] : outputs) {
    OutputFormat format = format_for(folder / name).value_or(OutputFormat{});
    format.codec = codec;
    for (const PixelFormat& source : every_input_format()) {
      const PictureSpec stored = stored_spec(format, {{16, 16}, source});
      CAPTURE(format.name());
      CAPTURE(source.model);
      CAPTURE(source.depth);
      CAPTURE(source.alpha);
      CHECK(stored_spec(format, stored).format == stored.format);
      CHECK((!stored.format.alpha || stored.format.chroma_shift_x == 0));

      const Picture picture = Picture::allocate(stored.size, stored.format);
      for (int i = 0; i < stored.format.planes(); ++i) {
        std::fill_n(picture.planes[i].data,
                    picture.planes[i].stride * picture.planes[i].size.height, 1);
      }
      OutputFiles files(false, {});
      const auto write = [&] {
        const auto writer =
            open_writer({.format = format, .picture = stored, .ticks_per_second = 30}, files);
        writer->write(picture, {.duration = 1.0 / 30});
        writer->finish();
      };
      CHECK_NOTHROW(write());
    }
  }
}

}  // namespace
}  // namespace hazegen
