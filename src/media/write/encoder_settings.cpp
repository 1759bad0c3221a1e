#include "media/write/encoder_settings.h"

#include <algorithm>

#include "hazegen/error.h"
#include "hazegen/text.h"
#include "media/av/frame_view.h"
#include "media/write/encoder.h"
#include "media/write/encoder_tuning.h"

namespace hazegen {
namespace {

const char* encoder_name(const OutputFormat& format) {
  switch (format.codec) {
    case Codec::kH264: return "libx264";
    case Codec::kHevc: return "libx265";
    case Codec::kVp9: return "libvpx-vp9";
    case Codec::kProres4444:
    case Codec::kProres: return "prores_aw";
    case Codec::kFfv1: return "ffv1";
    case Codec::kAuto: break;
  }
  return format.container == Container::kGif ? "gif" : "png";
}

std::string encoder_pixel_format(const OutputFormat& format, const PixelFormat& planes) {
  const bool is_grey = planes.model == ColourModel::kGrey;
  if (format.container == Container::kGif) return "pal8";
  if (format.container == Container::kPng) {
    constexpr const char* kByChannels[2][4] = {{"gray", "ya8", "rgb24", "rgba"},
                                               {"gray16be", "ya16be", "rgb48be", "rgba64be"}};
    return kByChannels[planes.depth / 16][planes.planes() - 1];
  }
  if (format.codec == Codec::kVp9 && planes.alpha) return "yuva420p";
  if (is_grey && planes.alpha) return "ya8";
  if (planes.model == ColourModel::kRgb && planes.depth == 8) return planes.alpha ? "bgra" : "bgr0";
  return av_get_pix_fmt_name(av::planar_format(planes));
}

/// The option through which x264 or x265 takes parameters by its own names.
std::string library_option(Codec codec) {
  if (codec == Codec::kH264) return "x264-params";
  return codec == Codec::kHevc ? "x265-params" : "";
}

bool is_ffmpeg_option(const AVCodec& codec, const std::string& key) {
  const auto has = [&](const AVClass* options) {
    return options != nullptr && av_opt_find(&options, key.c_str(), nullptr,
                                             AV_OPT_FLAG_ENCODING_PARAM | AV_OPT_FLAG_VIDEO_PARAM,
                                             AV_OPT_SEARCH_FAKE_OBJ) != nullptr;
  };
  return has(avcodec_get_class()) || has(codec.priv_class);
}

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

void check_name(const std::string& option, std::string_view name,
                const std::vector<std::string_view>& names, const std::string& subject) {
  if (std::ranges::count(names, name) > 0) return;
  throw UsageError(option + " takes one of " + join(names, ", ") + " for " + subject + ", not " +
                   quote(name));
}

/// x264 would refuse these too, but on standard error, where no caller can catch it.
void check_x264_names(const EncoderOptions& options, int depth) {
  const bool is_lossless = std::ranges::any_of(options, [&](const auto& option) {
    return option.second == "0" && (option.first == "qp" || (option.first == "crf" && depth == 8));
  });
  for (const auto& [key, value] : options) {
    if (key == "tune") {
      for (const std::string_view tune : split(value, ',')) {
        check_name("--encoder-option tune", tune,
                   {"film", "animation", "grain", "stillimage", "psnr", "ssim", "fastdecode",
                    "zerolatency"},
                   "h264");
      }
    } else if (key == "profile") {
      std::vector<std::string_view> names{"baseline", "main",    "high",
                                          "high10",   "high422", "high444"};
      const char* const least = is_lossless ? "high444" : (depth > 8 ? "high10" : "baseline");
      names.erase(names.begin(), std::ranges::find(names, least));
      check_name("--encoder-option profile", value, names,
                 is_lossless ? "lossless h264" : std::to_string(depth) + "-bit h264");
    }
  }
}

EncoderOptions effort_of_preset(const OutputFormat& format, const std::string& preset) {
  std::vector<std::string_view> names{"ultrafast", "superfast", "veryfast", "faster",   "fast",
                                      "medium",    "slow",      "slower",   "veryslow", "placebo"};
  if (format.codec == Codec::kVp9) names = {"realtime", "good", "best"};
  check_name("--encoder-preset", preset, names, std::string(codec_name(format.codec)));
  return {{format.codec == Codec::kVp9 ? "deadline" : "preset", preset}};
}

EncoderOptions quality_of_crf(const OutputFormat& format, double crf) {
  const bool is_vp9 = format.codec == Codec::kVp9;
  if (!is_vp9 && crf > 51) {
    throw UsageError("--crf takes a number from 0 to 51 for " +
                     std::string(codec_name(format.codec)) + ", not " + format_number(crf));
  }
  return {{"crf", format_number(crf)}};
}

/// Puts --encoder-preset, --crf and options that set the rate in place of the tuned ones.
void apply_choices(const OutputFormat& format, const EncoderChoices& choices, Tuning& tuning) {
  if (format.codec == Codec::kAuto) return;
  if (tuning.quality.empty() && (choices.crf || !choices.preset.empty())) {
    throw UsageError(std::string(choices.crf ? "--crf" : "--encoder-preset") +
                     " is for h264, hevc and vp9, not " + std::string(codec_name(format.codec)));
  }
  const bool sets_rate = std::ranges::any_of(choices.options, [](const std::string& option) {
    return av_match_name(option.substr(0, option.find('=')).c_str(), "crf,qp,b,bitrate") != 0;
  });
  if (sets_rate || choices.crf || !choices.preset.empty()) {
    tuning.shortcuts.clear();
    tuning.library_shortcuts.clear();
  }
  if (sets_rate) tuning.quality.clear();
  if (choices.crf) tuning.quality = quality_of_crf(format, *choices.crf);
  if (!choices.preset.empty()) tuning.effort = effort_of_preset(format, choices.preset);
}

}  // namespace

std::string EncoderSettings::as_arguments() const {
  std::string text = "-c:v " + encoder + " -pix_fmt " + pixel_format;
  for (const auto& [key, value] : options) {
    text.append(" -").append(key).append(":v ").append(escaped(value, " \t\"'\\$&;|<>()*?`"));
  }
  return text;
}

EncoderSettings encoder_settings(const OutputFormat& format, const PictureSpec& picture,
                                 const EncoderChoices& choices) {
  EncoderSettings settings{.encoder = encoder_name(format),
                           .pixel_format = encoder_pixel_format(format, picture.format),
                           .customised = !choices.options.empty()};
  const AVCodec* const codec = avcodec_find_encoder_by_name(settings.encoder.c_str());
  if (!codec) {
    throw UsageError("this FFmpeg cannot write " + format.name() + ": it lacks " +
                     settings.encoder);
  }
  Tuning tuning = tuning_for(format, picture, choices);
  apply_choices(format, choices, tuning);
  for (const EncoderOptions& part :
       {tuning.effort, tuning.quality, tuning.shortcuts, tuning.always}) {
    settings.options.insert(settings.options.end(), part.begin(), part.end());
  }

  const std::string passthrough = library_option(format.codec);
  std::string& parameters = tuning.library_parameters;
  const auto add_parameters = [&](const std::string& more) {
    parameters += (parameters.empty() ? "" : ":") + more;
  };
  if (!tuning.library_shortcuts.empty()) add_parameters(tuning.library_shortcuts);
  for (const std::string& option : choices.options) {
    const std::string key = option.substr(0, option.find('='));
    const std::string value = option.substr(std::min(key.size() + 1, option.size()));
    if (key == passthrough) {
      add_parameters(value);
    } else if (is_ffmpeg_option(*codec, key)) {
      if (key == "preset") effort_of_preset(format, value);
      std::erase_if(settings.options, [&](const auto& earlier) { return earlier.first == key; });
      settings.options.emplace_back(key, value);
    } else if (!passthrough.empty()) {
      add_parameters(escaped(option, ":'\\"));
    } else {
      throw UsageError("--encoder-option: " + settings.encoder + " has no option " + quote(key));
    }
  }
  if (!parameters.empty()) settings.options.emplace_back(passthrough, parameters);
  if (format.codec == Codec::kH264) check_x264_names(settings.options, picture.format.depth);
  return settings;
}

void check_encoder(const OutputFormat& format, const EncoderChoices& choices) {
  if (format.container == Container::kExr && !choices.options.empty()) {
    throw UsageError("--encoder-option is not for EXR");
  }
  if (format.container == Container::kY4m || format.container >= Container::kFlo) return;
  const PictureSpec trial = stored_spec(format, {.size = {64, 64}, .format = kYuv420});
  const EncoderSettings settings = encoder_settings(format, trial, choices);
  // The jobs of a sweep mostly share their options, and opening an encoder takes milliseconds.
  thread_local std::string last_accepted;
  if (!settings.customised || settings.as_arguments() == last_accepted) return;
  av::open_encoder(settings, trial, {}, "cannot open " + settings.encoder);
  last_accepted = settings.as_arguments();
}

bool has_encoder(Codec codec) {
  return avcodec_find_encoder_by_name(encoder_name({.codec = codec})) != nullptr;
}

std::string ffmpeg_versions() {
  const auto spell = [](unsigned version) {
    return std::to_string(AV_VERSION_MAJOR(version)) + "." +
           std::to_string(AV_VERSION_MINOR(version));
  };
  return std::string("FFmpeg ") + av_version_info() + " (libavcodec " + spell(avcodec_version()) +
         ", libavformat " + spell(avformat_version()) + ")";
}

}  // namespace hazegen
