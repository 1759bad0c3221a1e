#include "clip/side_inputs.h"

#include "media/colour/convert.h"
#include "media/colour/primaries.h"
#include "media/colour/resample.h"
#include "media/read/matte_reader.h"

namespace hazegen {
namespace {

std::unique_ptr<VideoReader> open_overlay(const std::string& path, const ColourTags& tags,
                                          const ReaderOptions& options) {
  if (path.empty()) return nullptr;
  auto reader = std::make_unique<VideoReader>(path, options);
  const PixelFormat format{.model = ColourModel::kRgb,
                           .depth = tags.is_light ? kFloatDepth : 16,
                           .alpha = true,
                           .premultiplied = tags.is_light};
  reader->convert_with([format, tags](const TaggedPicture& frame) {
    const Picture picture = convert(frame, {size_in_square_pixels(frame.spec()), format, tags});
    return tags.is_light ? change_primaries(picture, frame.tags.to_bt709, tags.to_bt709) : picture;
  });
  return reader;
}

}  // namespace

std::vector<std::string> input_names(const Params& params) {
  std::vector names{params.source.input, params.mattes.mask_image, params.mattes.holdout,
                    params.mattes.depth, params.overlay.file};
  std::erase(names, "");
  return names;
}

FrameInputs SidePictures::beside(const ConstImageView& image) const {
  return {.image = image,
          .mask = view_of(mask.get()),
          .holdout = view_of(holdout.get()),
          .depth = view_of(depth.get()),
          .overlay = view_of(overlay.get())};
}

SideInputs::SideInputs(const Params& params, const PictureSpec& canvas, const Framing& framing,
                       const ReaderOptions& options)
    : mask_(open_matte(params.mattes.mask_image, canvas.size, framing, options)),
      holdout_(open_matte(params.mattes.holdout, canvas.size, framing, options)),
      depth_(open_matte(params.mattes.depth, canvas.size, framing, options,
                        DepthRange{params.mattes.depth_near, params.mattes.depth_far})),
      overlay_(open_overlay(params.overlay.file, canvas.tags, options)) {}

SidePictures SideInputs::at(double time, Access access) {
  const auto shown = [=](const std::unique_ptr<VideoReader>& reader) {
    return reader ? reader->at(time, access).picture : LazyPicture{};
  };
  return {shown(mask_), shown(holdout_), shown(depth_), shown(overlay_)};
}

}  // namespace hazegen
