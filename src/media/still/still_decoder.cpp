#include "media/still/still_decoder.h"

#include <algorithm>
#include <span>

#include "media/av/orientation.h"
#include "media/av/png_chunks.h"
#include "media/colour/transform.h"
#include "media/still/libraries.h"
#include "media/still/still_facts.h"
#include "media/still/tiff_file.h"

namespace hazegen {
namespace {

bool is_grey(const VipsImage& image) {
  return image.Bands < 3 || image.Type == VIPS_INTERPRETATION_B_W ||
         image.Type == VIPS_INTERPRETATION_GREY16;
}

/// libvips moves a HEIF's samples to the top of 16 bits, which leaves white short of full.
void restore_depth(Picture& picture, int depth) {
  for (int i = 0; i < picture.format.planes(); ++i) {
    for (int y = 0; y < picture.size.height; ++y) {
      for (std::uint16_t& sample :
           std::span(picture.planes[i].row<std::uint16_t>(y), picture.size.width)) {
        sample >>= 16 - depth;
      }
    }
  }
  picture.format.depth = depth;
}

}  // namespace

struct StillDecoder::Pipeline {
  const Vips& vips = Vips::get();
  std::string damaged;  ///< How an error about the file's data begins.
  VipsPointer<VipsImage> image;
  Size size;  ///< Of one frame. libvips stacks the frames in one tall image.
  PixelFormat format;
  ColourTags tags{.primaries = ColourTags::kUnspecified, .transfer = ColourTags::kUnspecified};
  av::Orientation orientation;
  HeifFacts heif;

  /// Replaces the image with the result of an operation, whose further arguments follow `input`.
  template <class... Arguments>
  void call(const char* operation, void* input, Arguments... arguments) {
    VipsImage* result = nullptr;
    vips.check(vips.vips_call(operation, input, &result, arguments..., nullptr), damaged);
    image.reset(result);
  }

  bool has(const char* field) const { return vips.vips_image_get_typeof(image.get(), field) != 0; }

  void load(std::string_view file, PictureKind kind, bool is_lenient) {
    const VipsPointer<VipsSource> source(
        vips.vips_source_new_from_memory(file.data(), file.size()));
    const auto load_with = [&](const char* operation, VipsFailOn fail_on, auto... arguments) {
      call(operation, source.get(), "access", VIPS_ACCESS_SEQUENTIAL, "fail_on", fail_on,
           arguments...);
    };
    switch (kind) {
      case PictureKind::kJpeg:
        return load_with("jpegload_source", is_lenient ? VIPS_FAIL_ON_ERROR : VIPS_FAIL_ON_WARNING);
      case PictureKind::kPng: return load_with("pngload_source", VIPS_FAIL_ON_ERROR);
      case PictureKind::kTiff: return load_with("tiffload_source", VIPS_FAIL_ON_ERROR);
      case PictureKind::kWebp: return load_with("webpload_source", VIPS_FAIL_ON_ERROR, "n", -1);
      default: return load_with("heifload_source", VIPS_FAIL_ON_ERROR);
    }
  }

  /// Takes inks and Lab to sRGB, and any other kind of sample to one that a Picture has.
  void simplify(bool keeps_values) {
    if (image->Type == VIPS_INTERPRETATION_CMYK) {
      call("icc_transform", image.get(), "srgb", "embedded", TRUE, "input_profile", "cmyk",
           "intent", VIPS_INTENT_PERCEPTUAL, "black_point_compensation", TRUE, "depth",
           image->BandFmt == VIPS_FORMAT_UCHAR ? 8 : 16);
    } else if (image->Type == VIPS_INTERPRETATION_LABQ || image->Type == VIPS_INTERPRETATION_LABS ||
               image->Type == VIPS_INTERPRETATION_LAB || image->Type == VIPS_INTERPRETATION_XYZ) {
      call("colourspace", image.get(), VIPS_INTERPRETATION_RGB16);
    } else if (has(VIPS_META_ICC_NAME)) {
      const void* profile = nullptr;
      size_t bytes = 0;
      vips.check(vips.vips_image_get_blob(image.get(), VIPS_META_ICC_NAME, &profile, &bytes),
                 damaged);
      tags.icc_profile.assign(static_cast<const char*>(profile), bytes);
    }
    const VipsBandFormat stored = image->BandFmt;
    if (stored != VIPS_FORMAT_UCHAR && stored != VIPS_FORMAT_USHORT &&
        stored != VIPS_FORMAT_FLOAT) {
      if (stored == VIPS_FORMAT_DOUBLE || keeps_values) {
        call("cast", image.get(), VIPS_FORMAT_FLOAT);
      } else {
        call("cast", image.get(), VIPS_FORMAT_USHORT, "shift", TRUE);
      }
    }
    format.model = is_grey(*image) ? ColourModel::kGrey : ColourModel::kRgb;
    format.depth = image->BandFmt == VIPS_FORMAT_UCHAR ? 8 : 16;
    if (image->BandFmt == VIPS_FORMAT_FLOAT) format.depth = kFloatDepth;
    format.alpha = image->Bands > format.colour_planes();
  }

  void settle_alpha(const TiffFacts& facts) {
    if (facts.has_unused_channel) format.alpha = false;
    // libvips 8.14 divides floats as if opaque were 255. Multiplying in the same way undoes that.
    format.premultiplied = format.alpha && format.is_float() && facts.is_premultiplied;
    if (format.premultiplied) call("premultiply", image.get());
  }

  /// Pulls a few rows at a time, so that the picture is never held twice.
  Picture read_frame(int index) const {
    constexpr int kRowsAtOnce = 64;
    Picture picture = Picture::allocate(size, format);
    const VipsPointer<VipsRegion> region(vips.vips_region_new(image.get()));
    vips.check(region ? 0 : -1, damaged);
    for (int y = 0; y < size.height; y += kRowsAtOnce) {
      const Size strip{size.width, std::min(kRowsAtOnce, size.height - y)};
      const VipsRect rows{0, index * size.height + y, strip.width, strip.height};
      vips.check(vips.vips_region_prepare(region.get(), &rows), damaged);
      const int pixel_bytes = image->Bands * format.bytes_per_sample();
      VipsPel* const first =
          region->data + std::ptrdiff_t{region->bpl} * (rows.top - region->valid.top);
      auto pixels = ImageView::interleaved(first, strip, format, region->bpl);
      for (ImageView::Channel& channel : pixels.channels) channel.sample_stride = pixel_bytes;
      copy_image(pixels, view_of(part_of(picture, 0, y, strip)));
    }
    return picture;
  }
};

StillDecoder::StillDecoder(std::string_view file, const std::string& failure,
                           StillOptions options) {
  const PictureKind kind = picture_kind(file);
  if (kind == PictureKind::kPng) {  // libvips stops reading at the last row.
    const std::vector<PngChunk> chunks = png_chunks(file);
    if (chunks.empty() || chunks.back().type != "IEND")
      throw Error(failure + ": the file is truncated");
  }
  pipeline_ = std::make_unique<Pipeline>();
  Pipeline& still = *pipeline_;
  still.damaged = failure + ": the file is damaged or truncated, or a kind that cannot be decoded";
  still.load(file, kind, options.is_lenient);
  still.size = {still.image->Xsize, still.vips.vips_image_get_page_height(still.image.get())};
  check_picture_size(still.size, failure);
  if (still.size.height < still.image->Ysize) {
    int* delays = nullptr;
    int count = 0;
    still.vips.check(
        still.vips.vips_image_get_array_int(still.image.get(), "delay", &delays, &count),
        still.damaged);
    delays_.assign(delays, delays + count);
    // Browsers show a frame of 10 ms or less for 100 ms, and files rely on that.
    std::ranges::replace_if(
        delays_, [](int delay) { return delay <= 10; }, 100);
  }
  // libheif has turned a HEIF by its own boxes, which its EXIF only repeats.
  if (kind != PictureKind::kHeif)
    still.orientation = {still.vips.vips_image_get_orientation(still.image.get())};
  still.simplify(options.is_depth_map);

  if (kind == PictureKind::kPng) add_png_colours(file, still.format.model, still.tags);
  if (kind == PictureKind::kTiff) still.settle_alpha(tiff_facts(file));
  if (kind == PictureKind::kHeif) {
    still.heif = heif_facts(file);
    still.tags.primaries = still.heif.primaries;
    still.tags.transfer = still.heif.transfer;
    still.format.premultiplied = still.format.alpha && still.heif.is_premultiplied;
  }
  still.tags.is_light = still.format.is_float() && still.tags.icc_profile.empty();
}

StillDecoder::~StillDecoder() = default;

PictureSpec StillDecoder::spec() const {
  PictureSpec spec{pipeline_->size, pipeline_->format, pipeline_->tags};
  if (pipeline_->orientation.transposes()) std::swap(spec.size.width, spec.size.height);
  return spec;
}

TaggedPicture StillDecoder::next() {
  const Pipeline& still = *pipeline_;
  Picture picture = still.read_frame(frames_read_++);
  if (picture.format.depth == 16 && still.heif.depth > 8) restore_depth(picture, still.heif.depth);
  PixelFormat format = picture.format;
  format.premultiplied = format.alpha && still.tags.is_light;
  picture = transform({picture}, {picture.size, format});
  return {av::turned_upright(picture, still.orientation), still.tags};
}

}  // namespace hazegen
