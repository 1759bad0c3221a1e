#include "media/write/encoder.h"

#include "hazegen/error.h"
#include "hazegen/text.h"
#include "media/av/frame_view.h"

namespace hazegen::av {
namespace {

void describe_picture(AVCodecContext& encoder, const PictureSpec& picture) {
  const bool is_yuv = picture.format.model == ColourModel::kYuv;
  encoder.width = picture.size.width;
  encoder.height = picture.size.height;
  encoder.sample_aspect_ratio = {picture.pixel_aspect.numerator, picture.pixel_aspect.denominator};
  encoder.color_range = picture.format.full_range ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
  encoder.color_primaries = static_cast<AVColorPrimaries>(picture.tags.primaries);
  encoder.color_trc = static_cast<AVColorTransferCharacteristic>(picture.tags.transfer);
  if (picture.format.model == ColourModel::kRgb) encoder.colorspace = AVCOL_SPC_RGB;
  if (is_yuv) encoder.colorspace = static_cast<AVColorSpace>(picture.tags.matrix);
  if (is_yuv) encoder.chroma_sample_location = chroma_location(picture.tags.siting);
  encoder.field_order = AV_FIELD_PROGRESSIVE;
}

void set_option(AVCodecContext& encoder, const std::string& key, const std::string& value) {
  // A codec's own option comes before a general one of the same name.
  const bool is_own = encoder.codec->priv_class != nullptr &&
                      av_opt_find(encoder.priv_data, key.c_str(), nullptr, 0, 0) != nullptr;
  check(av_opt_set(is_own ? encoder.priv_data : &encoder, key.c_str(), value.c_str(), 0),
        encoder.codec->name + (" refuses " + quote(key + "=" + value)));
}

/// FFmpeg only warns of a parameter that x264 or x265 refuses.
bool is_refused_parameter(std::string_view warning) {
  return warning.starts_with("Error parsing option") || warning.starts_with("Unknown option") ||
         warning.starts_with("Invalid value");
}

}  // namespace

CodecContext open_encoder(const EncoderSettings& settings, const PictureSpec& picture,
                          const StreamShape& shape, const std::string& failure) {
  const AVCodec* const codec = avcodec_find_encoder_by_name(settings.encoder.c_str());
  CodecContext encoder(allocated(avcodec_alloc_context3(codec)));
  describe_picture(*encoder, picture);
  encoder->log_level_offset = 1;  // Takes x264's statistics past FFmpeg's default level.
  encoder->pix_fmt = av_get_pix_fmt(settings.pixel_format.c_str());
  encoder->time_base = {1, shape.ticks_per_second};
  encoder->framerate = {shape.rate.numerator, shape.rate.denominator};
  try {
    for (const auto& [key, value] : settings.options) set_option(*encoder, key, value);
    if (shape.global_header) encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    complaints() = {};
    const int status = avcodec_open2(encoder.get(), codec, nullptr);
    const std::string warning = complaints().warning;
    if (is_refused_parameter(warning)) throw Error(settings.encoder + ": " + warning);
    const std::string refusal = complaints().error;
    if (status < 0 && !refusal.empty() && !is_out_of_memory(status))
      throw Error(failure + ": " + settings.encoder + " says " + quote(refusal));
    check(status, failure);
  } catch (const Error& error) {
    if (!settings.customised) throw;
    throw UsageError(std::string("--encoder-option: ") + error.what());
  }
  return encoder;
}

Frame frame_for(const AVCodecContext& encoder, const Picture& picture) {
  Frame frame = to_frame(picture, encoder.pix_fmt);
  frame->sample_aspect_ratio = encoder.sample_aspect_ratio;
  frame->color_range = encoder.color_range;
  frame->colorspace = encoder.colorspace;
  frame->color_primaries = encoder.color_primaries;
  frame->color_trc = encoder.color_trc;
  frame->chroma_location = encoder.chroma_sample_location;
  return frame;
}

void encode(AVCodecContext& encoder, const AVFrame* frame, const std::string& failure,
            const std::function<void(AVPacket&)>& deliver) {
  check(avcodec_send_frame(&encoder, frame), failure);
  const Packet packet = make_packet();
  while (received(avcodec_receive_packet(&encoder, packet.get()), failure)) deliver(*packet);
}

}  // namespace hazegen::av
