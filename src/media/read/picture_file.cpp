#include "media/read/picture_file.h"

#include <algorithm>

#include "files/file_pattern.h"
#include "media/av/ffmpeg_versions.h"
#include "media/av/orientation.h"
#include "media/colour/convert.h"
#include "media/exr/exr_reader.h"
#include "media/read/demuxer.h"
#include "media/read/embedded_profile.h"
#include "media/read/frame_import.h"
#include "media/read/heif_references.h"
#include "media/still/still_decoder.h"
#include "media/still/still_facts.h"
#include "media/still/tiff_file.h"

namespace hazegen {
namespace {

[[noreturn]] void throw_camera_raw(const std::string& failure) {
  throw Error(failure + ": it is a camera raw file; develop it, and save it as a TIFF or a JPEG");
}

/// A Targa file counts the bits of its alpha, and may have a fourth byte and count none.
bool has_unused_targa_alpha(const PictureFile& file) {
  constexpr size_t kDescriptor = 17;
  return file.codec == AV_CODEC_ID_TARGA && (file.bytes.at(kDescriptor) & 15) == 0;
}

/// FFmpeg turns a Photoshop file's inks into RGB with no profile, which gives other colours.
bool is_cmyk_psd(const PictureFile& file) {
  constexpr size_t kColourMode = 25;
  return file.codec == AV_CODEC_ID_PSD && file.bytes.size() > kColourMode &&
         file.bytes[kColourMode] == 4;
}

TaggedPicture decode_with_ffmpeg(const PictureFile& file, AVCodecID id) {
  if (is_cmyk_psd(file)) {
    throw Error(file.failure + ": it is a CMYK Photoshop file; save it as a TIFF or a JPEG");
  }
  const AVCodec* const codec = avcodec_find_decoder(id);
  if (!codec)
    throw Error(file.failure + ": this FFmpeg has no decoder for " + avcodec_get_name(id));
  const std::string failure = file.failure + ": cannot decode the picture";
  const av::CodecContext decoder(av::allocated(avcodec_alloc_context3(codec)));
  decoder->max_pixels = av::kMaxPaddedPixels;
  if (id == AV_CODEC_ID_MJPEG) decoder->err_recognition = AV_EF_EXPLODE;
  av::check(avcodec_open2(decoder.get(), codec, nullptr), failure);

  const av::Packet packet = av::make_packet();
  av::check(
      av_new_packet(packet.get(), static_cast<int>(std::min<size_t>(file.bytes.size(), INT_MAX))),
      failure);
  std::ranges::copy(file.bytes, packet->data);
  av::check(avcodec_send_packet(decoder.get(), packet.get()), failure);
  av::check(avcodec_send_packet(decoder.get(), nullptr), failure);
  const av::Frame frame = av::make_frame();
  if (!av::received(avcodec_receive_frame(decoder.get(), frame.get()), failure) ||
      frame->decode_error_flags != 0 || (frame->flags & AV_FRAME_FLAG_CORRUPT) != 0) {
    throw Error(file.failure + ": the file is damaged or truncated");
  }
  check_picture_size({frame->width, frame->height}, file.failure);
  frame->sample_aspect_ratio = {1, 1};  // Viewers take no notice of a picture's pixel densities.
  // Most DPX files say "linear" to mean that their values are to be shown as they are.
  if (id == AV_CODEC_ID_DPX) frame->color_trc = AVCOL_TRC_UNSPECIFIED;

  TaggedPicture image = av::import_frame(*frame);
  if (has_unused_targa_alpha(file)) image.picture = colours_of(image.picture);
  if (const PixelFormat& format = image.picture.format; format.model == ColourModel::kYuv) {
    const PixelFormat rgb{.model = ColourModel::kRgb, .depth = format.depth, .alpha = format.alpha};
    image.picture = convert(image, {image.picture.size, rgb, image.tags});
  }
  if (av::is_decoded_upside_down(id))
    image.picture = av::turned_upright(image.picture, {.exif = 4});
  if (image.tags.icc_profile.empty()) image.tags.icc_profile = embedded_profile(file);
  return image;
}

/// libjpeg gives the same kind of warning for damage as for the harmless slips of some cameras.
/// FFmpeg's decoder tells them apart, by refusing only damage.
TaggedPicture decode_jpeg(const PictureFile& file) {
  try {
    return StillDecoder(file.bytes, file.failure).next();
  } catch (const Error&) {
    TaggedPicture image = StillDecoder(file.bytes, file.failure, {.is_lenient = true}).next();
    decode_with_ffmpeg(file, AV_CODEC_ID_MJPEG);
    return image;
  }
}

TaggedPicture decode_tiff(const PictureFile& file, bool is_depth_map) {
  const TiffFacts facts = tiff_facts(file.bytes);
  if (facts.is_camera_raw) throw_camera_raw(file.failure);
  if (!facts.is_plain_ycbcr && !facts.has_halves) {
    return StillDecoder(file.bytes, file.failure, {.is_depth_map = is_depth_map}).next();
  }
  TaggedPicture image = facts.has_halves ? decode_half_tiff(file.bytes, file.failure)
                                         : decode_with_ffmpeg(file, AV_CODEC_ID_TIFF);
  image.picture = av::turned_upright(image.picture, {facts.orientation});
  return image;
}

}  // namespace

void refuse_camera_raw(const std::string& path) {
  constexpr std::string_view kExtensions[] = {
      "3fr", "arw", "cr2", "cr3", "crw", "dcr", "dng", "erf", "iiq", "kdc", "mef", "mos",
      "mrw", "nef", "nrw", "orf", "pef", "raf", "rw2", "rwl", "sr2", "srf", "srw", "x3f"};
  if (std::ranges::count(kExtensions, extension_of(path)) > 0) throw_camera_raw(cannot_read(path));
}

TaggedPicture decode_picture(PictureFile file, const ReaderOptions& options) {
  switch (picture_kind(file.bytes)) {
    case PictureKind::kExr:
      return decode_exr(std::move(file.bytes), {options.layer, options.is_depth_map}, file.failure);
    case PictureKind::kJpeg: return decode_jpeg(file);
    case PictureKind::kTiff: return decode_tiff(file, options.is_depth_map);
    case PictureKind::kHeif:
      if (!heif_facts(file.bytes).is_readable) simplify_heif_references(file.bytes);
      return StillDecoder(file.bytes, file.failure).next();
    case PictureKind::kOther: return decode_with_ffmpeg(file, file.codec);
    default: return StillDecoder(file.bytes, file.failure).next();
  }
}

}  // namespace hazegen
