// Outputs with one picture to a file: PNG, EXR and Middlebury flow, and the sprite sheet.
#include <algorithm>
#include <bit>
#include <vector>

#include "files/uncached_writer.h"
#include "hazegen/error.h"
#include "hazegen/text.h"
#include "media/av/png_compressor.h"
#include "media/exr/exr_writer.h"
#include "media/write/encoder.h"
#include "media/write/writer.h"

namespace hazegen {
namespace {

static_assert(std::endian::native == std::endian::little, "Flow files are little-endian");

void write_flo(const Picture& flow, File& file) {
  const struct {
    char magic[4];
    std::int32_t width;
    std::int32_t height;
  } header{{'P', 'I', 'E', 'H'}, flow.size.width, flow.size.height};
  UncachedWriter writer(file);
  writer.write(&header, sizeof header);

  constexpr int kRowsAtOnce = 16;
  std::vector<float> pairs(size_t{2} * flow.size.width * kRowsAtOnce);
  for (int y = 0; y < flow.size.height; y += kRowsAtOnce) {
    const Size strip{flow.size.width, std::min(kRowsAtOnce, flow.size.height - y)};
    copy_image(view_of(part_of(flow, 0, y, strip)),
               ImageView::interleaved(pairs.data(), strip, flow.format));
    writer.write(pairs.data(), 2 * sizeof(float) * strip.area());
  }
  writer.finish();
}

/// FFmpeg filters the rows and writes the chunks, and libdeflate compresses.
class PngEncoder {
 public:
  explicit PngEncoder(const WriterSetup& setup)
      : picture_(setup.picture),
        settings_(encoder_settings(setup.format, picture_, setup.encoder)) {
    // A PNG without tags is sRGB. BT.709's would make viewers show it otherwise than players do.
    picture_.tags.primaries = picture_.tags.transfer = ColourTags::kUnspecified;
    // A profile names its colour model at this offset.
    const char* const model = picture_.format.model == ColourModel::kGrey ? "GRAY" : "RGB ";
    std::string& profile = picture_.tags.icc_profile;
    if (!picture_.tags.png_chunks.empty() || profile.find(model, 16) != 16) profile.clear();
    // The encoder reads the level, which may be the user's.
    const av::CodecContext encoder = av::open_encoder(settings_, picture_, {}, setup.format.path);
    level_ = encoder->compression_level < 0 ? 6 : std::min(encoder->compression_level, 9);
    is_interlaced_ = (encoder->flags & AV_CODEC_FLAG_INTERLACED_DCT) != 0;
  }

  std::string arguments() const { return settings_.as_arguments(); }

  void write(const Picture& picture, File& file) const {
    PngCompressor compressor(picture.size.height, level_, picture_.tags.png_chunks);
    const int rows = rows_at_once();
    for (int y = 0; y < picture.size.height; y += rows) {
      const Size strip{picture.size.width, std::min(rows, picture.size.height - y)};
      write_strip(part_of(picture, 0, y, strip), compressor, file);
    }
  }

 private:
  /// A strip is copied five times on its way. Joining strips takes time, which 4K is spared.
  int rows_at_once() const {
    constexpr std::int64_t kWholeBytes = 32 << 20;
    constexpr int kStripBytes = 4 << 20;
    const auto [width, height] = picture_.size;
    const int row_bytes = width * picture_.format.planes() * picture_.format.bytes_per_sample();
    if (is_interlaced_ || std::int64_t{row_bytes} * height <= kWholeBytes) return height;
    return kStripBytes / row_bytes + 1;
  }

  /// FFmpeg predicts no first row from the one above, so the strips' rows can follow each other.
  void write_strip(const Picture& picture, PngCompressor& compressor, File& file) const {
    PictureSpec strip = picture_;
    strip.size = picture.size;
    EncoderSettings settings = settings_;
    settings.options.emplace_back("compression_level", "0");
    const av::CodecContext encoder = av::open_encoder(settings, strip, {}, file.failure());
    const av::Frame frame = av::frame_for(*encoder, picture);
    av::attach_if_absent(*frame, AV_FRAME_DATA_ICC_PROFILE, picture_.tags.icc_profile);
    const auto save = [&](const AVPacket& packet) {
      const std::string png = compressor.add_strip(av::bytes_of(packet));
      file.write(png.data(), png.size());
    };
    av::encode(*encoder, frame.get(), file.failure(), save);
    av::encode(*encoder, nullptr, file.failure(), save);
  }

  PictureSpec picture_;
  EncoderSettings settings_;
  int level_ = 0;
  bool is_interlaced_ = false;
};

class PictureWriter : public Writer {
 public:
  PictureWriter(const WriterSetup& setup, OutputFiles& files) : setup_(setup), files_(files) {
    if (setup.format.container == Container::kPng) png_.emplace(setup);
  }

  bool needs_order() const override { return false; }

  void write(const Picture& picture, const FrameStamp& stamp) override {
    const OutputFormat& format = setup_.format;
    File file = files_.create(format.pattern ? format.pattern->path_of(stamp.number) : format.path);
    if (png_) png_->write(picture, file);
    if (format.container == Container::kExr) write_exr(picture, stamp.exr_origin.get(), file);
    if (format.container == Container::kFlo) write_flo(picture, file);
    file.close();
  }

  std::string encoder_arguments() const override { return png_ ? png_->arguments() : ""; }

 private:
  void write_exr(const Picture& picture, const ExrOrigin* origin, File& file) {
    const auto tell = [this] {
      setup_.notify("the input's other layers are left out of " + quote(setup_.format.path) +
                    ", since the picture's size or channels change");
    };
    const std::string exr = encode_exr(picture, origin,
                                       {.pixel_aspect = setup_.picture.pixel_aspect,
                                        .rate = setup_.rate,
                                        .keeps_stated_rate = !setup_.is_rate_chosen,
                                        .uses_halves = setup_.format.bit_depth.has_value(),
                                        .is_reshaped = setup_.is_reshaped,
                                        .failure = file.failure(),
                                        .on_layers_lost = tell});
    UncachedWriter writer(file);
    writer.write(exr.data(), exr.size());
    writer.finish();
  }

  WriterSetup setup_;
  OutputFiles& files_;
  std::optional<PngEncoder> png_;
};

class SheetWriter : public PictureWriter {
 public:
  /// `setup` has the size of the whole sheet.
  SheetWriter(const WriterSetup& setup, OutputFiles& files)
      : PictureWriter(setup, files),
        sheet_(Picture::allocate(setup.picture.size, setup.picture.format)) {}

  void write(const Picture& picture, const FrameStamp& stamp) override {
    const int columns = sheet_.size.width / picture.size.width;
    const auto tile = static_cast<int>(stamp.number);
    const Size size = picture.size;
    copy_rows(picture,
              part_of(sheet_, tile % columns * size.width, tile / columns * size.height, size), 0,
              size.height);
  }

  void finish() override { PictureWriter::write(sheet_, {}); }

 private:
  Picture sheet_;
};

}  // namespace

Size sheet_size(Size tiles, Size tile) {
  const Size size{tiles.width * tile.width, tiles.height * tile.height};
  if (within_limits(size)) return size;
  throw UsageError("--sheet " + format_size(tiles) + " of " + format_size(tile) + " frames is " +
                   format_size(size) + ", " + past_size_limit() + "; give a smaller --size");
}

std::unique_ptr<Writer> open_picture_writer(const WriterSetup& setup, OutputFiles& files) {
  if (!setup.sheet || setup.format.pattern) return std::make_unique<PictureWriter>(setup, files);
  WriterSetup whole = setup;
  whole.picture.size = sheet_size(*setup.sheet, setup.picture.size);
  return std::make_unique<SheetWriter>(whole, files);
}

}  // namespace hazegen
