#include "media/still/tiff_file.h"

#include <Imath/half.h>

#include <algorithm>
#include <climits>
#include <vector>

#include "hazegen/error.h"
#include "media/colour/transform.h"
#include "media/still/libraries.h"

namespace hazegen {
namespace {

/// A file in memory, as libtiff's callbacks use one.
struct TiffBytes {
  std::string_view bytes;
  toff_t position = 0;

  static tmsize_t read(thandle_t self, void* to, tmsize_t count) {
    auto& [bytes, position] = *static_cast<TiffBytes*>(self);
    const size_t done =
        bytes.copy(static_cast<char*>(to), count, std::min<toff_t>(position, bytes.size()));
    position += done;
    return static_cast<tmsize_t>(done);
  }
  static toff_t seek(thandle_t self, toff_t offset, int whence) {
    auto& [bytes, position] = *static_cast<TiffBytes*>(self);
    if (whence != SEEK_CUR) position = whence == SEEK_END ? bytes.size() : 0;
    return position += offset;
  }
  static toff_t size(thandle_t self) { return static_cast<TiffBytes*>(self)->bytes.size(); }
  static int close(thandle_t /*self*/) { return 0; }
};

class TiffFile {
 public:
  explicit TiffFile(std::string_view file) : bytes_{file} {
    const std::unique_ptr<TIFFOpenOptions, decltype(vips_.TIFFOpenOptionsFree)> options(
        vips_.TIFFOpenOptionsAlloc(), vips_.TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    const auto keep_quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    vips_.TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_quiet, nullptr);
    vips_.TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_quiet, nullptr);
    tiff_.reset(vips_.TIFFClientOpenExt("TIFF", "rm", &bytes_, TiffBytes::read, TiffBytes::read,
                                        TiffBytes::seek, TiffBytes::close, TiffBytes::size, nullptr,
                                        nullptr, options.get()));
  }

  TiffFacts facts() const {
    if (!tiff_) return {};
    std::uint8_t* dng_version = nullptr;
    std::uint16_t extras = 0;
    std::uint16_t* extra_kinds = nullptr;
    vips_.TIFFGetField(tiff_.get(), TIFFTAG_EXTRASAMPLES, &extras, &extra_kinds);
    const int compression = number(TIFFTAG_COMPRESSION);
    const int photometric = number(TIFFTAG_PHOTOMETRIC);
    return {.is_camera_raw = vips_.TIFFGetField(tiff_.get(), TIFFTAG_DNGVERSION, &dng_version) != 0,
            .is_plain_ycbcr = photometric == PHOTOMETRIC_YCBCR && compression != COMPRESSION_JPEG &&
                              compression != COMPRESSION_OJPEG,
            .has_halves = number(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP &&
                          number(TIFFTAG_BITSPERSAMPLE) == 16 &&
                          (photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_MINISBLACK),
            .has_unused_channel = extras > 0 && extra_kinds[0] == EXTRASAMPLE_UNSPECIFIED,
            .is_premultiplied = extras > 0 && extra_kinds[0] == EXTRASAMPLE_ASSOCALPHA,
            .orientation = number(TIFFTAG_ORIENTATION)};
  }

  std::string profile() const {
    std::uint32_t count = 0;
    const char* bytes = "";
    vips_.TIFFGetField(tiff_.get(), TIFFTAG_ICCPROFILE, &count, &bytes);
    return {bytes, count};
  }

  Picture read_halves(const std::string& failure) const {
    const Size size{length(TIFFTAG_IMAGEWIDTH), length(TIFFTAG_IMAGELENGTH)};
    check_picture_size(size, failure);
    const int samples = std::max(number(TIFFTAG_SAMPLESPERPIXEL), 1);
    PixelFormat format =
        samples < 3 || number(TIFFTAG_PHOTOMETRIC) != PHOTOMETRIC_RGB ? kGreyFloat : kRgbFloat;
    format.alpha = samples > format.colour_planes() && !facts().has_unused_channel;
    format.premultiplied = format.alpha && facts().is_premultiplied;
    Picture picture = Picture::allocate(size, format);

    // A block is a tile or a strip. It holds one sample of each pixel, or all of them.
    const bool is_tiled = length(TIFFTAG_TILEWIDTH) > 0;
    const int strip_rows = length(TIFFTAG_ROWSPERSTRIP);
    const Size block =
        is_tiled
            ? Size{length(TIFFTAG_TILEWIDTH), length(TIFFTAG_TILELENGTH)}
            : Size{size.width, strip_rows > 0 ? std::min(strip_rows, size.height) : size.height};
    check_picture_size(block, failure);
    const int step = number(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? 1 : samples;
    const auto read_block = is_tiled ? vips_.TIFFReadEncodedTile : vips_.TIFFReadEncodedStrip;
    std::vector<Imath::half> halves(block.area() * step);
    std::uint32_t index = 0;
    for (int first = 0; first < format.planes(); first += step) {
      for (int top = 0; top < size.height; top += block.height) {
        for (int left = 0; left < size.width; left += block.width) {
          if (read_block(tiff_.get(), index++, halves.data(), 2 * std::ssize(halves)) < 0) {
            throw Error(failure + ": the file is damaged or truncated");
          }
          const Picture part = part_of(picture, left, top,
                                       {std::min(block.width, size.width - left),
                                        std::min(block.height, size.height - top)});
          for (int i = 0; i < std::min(step, format.planes()); ++i) {
            widen(&halves[i], step, block.width, part.planes[first + i], part.size);
          }
        }
      }
    }
    return picture;
  }

 private:
  static void widen(const Imath::half* from, size_t step, size_t width, const Plane& to,
                    Size size) {
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) to.row<float>(y)[x] = from[(y * width + x) * step];
    }
  }

  /// 0 if the file does not have the tag.
  template <class Value>
  int field(std::uint32_t tag) const {
    Value value = 0;
    vips_.TIFFGetField(tiff_.get(), tag, &value);
    return static_cast<int>(std::min<std::uint32_t>(value, INT_MAX));
  }
  int number(std::uint32_t tag) const { return field<std::uint16_t>(tag); }
  int length(std::uint32_t tag) const { return field<std::uint32_t>(tag); }

  const Vips& vips_ = Vips::get();
  TiffBytes bytes_;
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, vips_.TIFFClose};
};

}  // namespace

TiffFacts tiff_facts(std::string_view file) { return TiffFile(file).facts(); }

TaggedPicture decode_half_tiff(std::string_view file, const std::string& failure) {
  const TiffFile tiff(file);
  const Picture stored = tiff.read_halves(failure);
  ColourTags tags{.primaries = ColourTags::kUnspecified, .transfer = ColourTags::kUnspecified};
  tags.icc_profile = tiff.profile();
  tags.is_light = tags.icc_profile.empty();
  PixelFormat format = stored.format;
  format.premultiplied = format.alpha && tags.is_light;
  return {transform({stored}, {stored.size, format}), tags};
}

}  // namespace hazegen
