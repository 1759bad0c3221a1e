// Outputs with one picture to a file: PNG, EXR and Middlebury flow, and the sprite sheet.
#include <algorithm>
#include <bit>
#include <vector>

#include "hazegen/error.h"
#include "media/av/png_chunks.h"
#include "media/write/encoder.h"
#include "media/write/writer.h"

namespace hazegen {
namespace {

static_assert(std::endian::native == std::endian::little,
              "The flow and Y4M files are little-endian");

void write_flo(const Picture& flow, File& file) {
  const struct {
    char magic[4];
    std::int32_t width;
    std::int32_t height;
  } header{{'P', 'I', 'E', 'H'}, flow.size.width, flow.size.height};
  file.write(&header, sizeof header);

  constexpr int kRowsAtOnce = 16;
  std::vector<float> pairs(size_t{2} * flow.size.width * kRowsAtOnce);
  for (int first = 0; first < flow.size.height; first += kRowsAtOnce) {
    float* next = pairs.data();
    for (int y = first; y < std::min(first + kRowsAtOnce, flow.size.height); ++y) {
      const float* const dx = flow.planes[0].row<float>(y);
      const float* const dy = flow.planes[1].row<float>(y);
      for (int x = 0; x < flow.size.width; ++x) {
        *next++ = dx[x];
        *next++ = dy[x];
      }
    }
    file.write(pairs.data(), (next - pairs.data()) * sizeof(float));
  }
}

/// Drops the tags that would make a viewer show the picture otherwise than a player shows video.
PictureSpec as_viewers_expect(PictureSpec picture) {
  ColourTags& tags = picture.tags;
  const bool is_wide_gamut =
      tags.primaries >= AVCOL_PRI_BT2020 && tags.primaries <= AVCOL_PRI_SMPTE432;
  if (!is_wide_gamut) tags.primaries = AVCOL_PRI_UNSPECIFIED;
  if (tags.transfer != AVCOL_TRC_LINEAR) tags.transfer = AVCOL_TRC_UNSPECIFIED;
  // A profile names its colour model at this offset, and that of a CMYK JPEG no longer applies.
  const char* const model = picture.format.model == ColourModel::kGrey ? "GRAY" : "RGB ";
  if (tags.icc_profile.find(model, 16) != 16) tags.icc_profile.clear();
  return picture;
}

class PictureWriter : public Writer {
 public:
  PictureWriter(const WriterSetup& setup, OutputFiles& files)
      : format_(setup.format), picture_(as_viewers_expect(setup.picture)), files_(files) {
    if (format_.container != Container::kFlo)
      settings_ = encoder_settings(format_, picture_, setup.encoder);
    if (format_.container == Container::kPng) {
      // The encoder reads the level, which may be the user's, and then leaves that work to
      // libdeflate.
      const int level = av::open_encoder(*settings_, picture_, {}, format_.path)->compression_level;
      png_level_ = level < 0 ? 6 : std::min(level, 9);
    }
  }

  bool needs_order() const override { return false; }

  void write(const Picture& picture, const FrameStamp& stamp) override {
    File file =
        files_.create(format_.pattern ? format_.pattern->path_of(stamp.number) : format_.path);
    if (settings_) {
      encode(*settings_, picture, file);
    } else {
      write_flo(picture, file);
    }
    file.close();
  }

  std::string encoder_arguments() const override {
    return settings_ ? settings_->as_arguments() : "";
  }

 private:
  void encode(EncoderSettings settings, const Picture& picture, File& file) const {
    if (png_level_) settings.options.emplace_back("compression_level", "0");
    const av::CodecContext encoder = av::open_encoder(settings, picture_, {}, file.failure());
    const av::Frame frame = av::frame_for(*encoder, picture);
    if (const std::string& profile = picture_.tags.icc_profile; !profile.empty()) {
      const AVFrameSideData* const side = av::allocated(
          av_frame_new_side_data(frame.get(), AV_FRAME_DATA_ICC_PROFILE, profile.size()));
      std::ranges::copy(profile, side->data);
    }
    const auto save = [&](const AVPacket& packet) {
      if (!png_level_) return file.write(packet.data, packet.size);
      const std::string png = deflate_png(
          {reinterpret_cast<const char*>(packet.data), static_cast<size_t>(packet.size)},
          *png_level_);
      file.write(png.data(), png.size());
    };
    av::encode(*encoder, frame.get(), file.failure(), save);
    av::encode(*encoder, nullptr, file.failure(), save);
  }

  OutputFormat format_;
  PictureSpec picture_;
  OutputFiles& files_;
  std::optional<EncoderSettings> settings_;
  std::optional<int> png_level_;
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
    const int bytes = picture.format.bytes_per_sample();
    for (int i = 0; i < picture.format.planes(); ++i) {
      Plane place = sheet_.planes[i];
      place.data = place.row(tile / columns * picture.size.height) +
                   tile % columns * picture.size.width * bytes;
      place.size = picture.size;
      copy_rows(picture.planes[i], place, bytes, 0, picture.size.height);
    }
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
