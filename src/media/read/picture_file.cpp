#include "media/read/picture_file.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "hazegen/error.h"
#include "media/read/png_repair.h"
#include "media/read/tiff_tags.h"
#include "media/read/truncation.h"

namespace hazegen::av {
namespace {

/// A key and its value, as a packet hands them to its frame's metadata.
constexpr char kPremultipliedEntry[] = "premultiplied\0yes";

std::string_view bytes_of(const AVPacket& packet) {
  return {reinterpret_cast<const char*>(packet.data), static_cast<size_t>(packet.size)};
}

Packet read_whole_file(const FileIo& io) {
  constexpr int kStep = 1 << 20;
  Packet packet = make_packet();
  avio_seek(io.context(), 0, SEEK_SET);
  int status = 1;
  while (status > 0)
    status = av_append_packet(io.context(), packet.get(), kStep + packet->size / 2);
  io.rethrow();
  if (status != AVERROR_EOF) check(status, io.file().failure());
  return packet;
}

/// The part of a file that has TIFF's tags. FFmpeg itself reads those of a JPEG.
std::string_view tagged_part(AVCodecID codec, std::string_view file) {
  if (codec == AV_CODEC_ID_TIFF) return file;
  size_t chunk = std::string_view::npos;
  if (codec == AV_CODEC_ID_PNG) chunk = file.substr(0, file.find("IDAT")).find("eXIf");
  if (codec == AV_CODEC_ID_WEBP) chunk = file.rfind("EXIF");
  if (chunk == std::string_view::npos) return {};
  return file.substr(std::min(chunk + (codec == AV_CODEC_ID_PNG ? 4 : 8), file.size()));
}

/// FFmpeg decodes these to a blank or miscoloured picture, and reports nothing.
void check_tiff_kind(std::map<TiffTag, int> tags, const std::string& failure) {
  constexpr int kJpeg = 7;
  constexpr int kCmyk = 5;
  if (tags.contains(TiffTag::kDngVersion)) return;
  const auto refuse = [&](const char* kind) {
    throw Error(failure + ": FFmpeg cannot decode a TIFF " + kind + "; save it as a PNG");
  };
  if (tags.contains(TiffTag::kTileWidth)) refuse("in tiles");
  if (tags[TiffTag::kCompression] == kJpeg) refuse("with JPEG compression");
  if (tags[TiffTag::kColourModel] == kCmyk && tags[TiffTag::kBitsPerSample] > 8) {
    refuse("in 16-bit CMYK");
  }
}

/// Whether the flags of an extended WebP header say that it is animated.
bool is_animated_webp(std::string_view file) {
  constexpr size_t kFlags = 20;
  return file.size() > kFlags && file.substr(8, 8) == "WEBPVP8X" && (file[kFlags] & 2) != 0;
}

void attach(AVPacket& packet, AVPacketSideDataType type, const void* bytes, size_t count) {
  std::memcpy(allocated(av_packet_new_side_data(&packet, type, count)), bytes, count);
}

void attach_orientation(AVPacket& packet, int exif_orientation) {
  // For the orientations 2 to 8, a stored (x, y) is shown at (ax + cy, bx + dy).
  constexpr std::array<int, 4> kTurns[] = {{-1, 0, 0, 1}, {-1, 0, 0, -1}, {1, 0, 0, -1},
                                           {0, 1, 1, 0},  {0, 1, -1, 0},  {0, -1, -1, 0},
                                           {0, -1, 1, 0}};
  if (exif_orientation < 2 || exif_orientation > 8) return;
  const auto [a, b, c, d] = kTurns[exif_orientation - 2];
  constexpr int kOne = 1 << 16;
  const std::int32_t matrix[] = {a * kOne, b * kOne, 0, c * kOne, d * kOne, 0, 0, 0, 1 << 30};
  attach(packet, AV_PKT_DATA_DISPLAYMATRIX, matrix, sizeof matrix);
}

}  // namespace

Packet read_picture(const FileIo& io, AVCodecID codec) {
  const std::string& failure = io.file().failure();
  Packet packet = read_whole_file(io);
  const std::string_view file = bytes_of(*packet);
  if (file.empty()) throw Error(failure + ": it is empty");
  if (is_cut_short(codec, file)) throw_cut_short(failure);
  if (codec == AV_CODEC_ID_WEBP && is_animated_webp(file)) {
    throw Error(failure + ": this FFmpeg cannot decode an animated WebP; save it as a video");
  }
  std::map<TiffTag, int> tags = tiff_tags(tagged_part(codec, file));
  if (codec == AV_CODEC_ID_TIFF) check_tiff_kind(tags, failure);

  if (const auto repaired =
          codec == AV_CODEC_ID_PNG ? keyed_grey_png_with_palette(file) : std::nullopt) {
    packet = make_packet();
    check(av_new_packet(packet.get(), static_cast<int>(repaired->size())), failure);
    std::ranges::copy(*repaired, packet->data);
  }
  attach_orientation(*packet, tags[TiffTag::kOrientation]);
  constexpr int kAssociatedAlpha = 1;
  if (codec == AV_CODEC_ID_TIFF && tags[TiffTag::kAlphaKind] == kAssociatedAlpha) {
    attach(*packet, AV_PKT_DATA_STRINGS_METADATA, kPremultipliedEntry, sizeof kPremultipliedEntry);
  }
  packet->flags = AV_PKT_FLAG_KEY;
  return packet;
}

bool is_premultiplied(const AVFrame& frame) {
  return av_dict_get(frame.metadata, kPremultipliedEntry, nullptr, 0) != nullptr;
}

}  // namespace hazegen::av
