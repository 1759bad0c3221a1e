#include "media/write/mastering_data.h"

extern "C" {
#include <libavutil/mastering_display_metadata.h>
}

#include <algorithm>

#include "media/av/ffmpeg_versions.h"

namespace hazegen::av {
namespace {

/// SMPTE ST 2086's numbers, as x264 and x265 both spell them.
std::string display_parameter(const AVMasteringDisplayMetadata& display) {
  const auto pair = [](AVRational first, AVRational second, int units) {
    return std::to_string(av_rescale_q(units, first, {1, 1})) + "," +
           std::to_string(av_rescale_q(units, second, {1, 1}));
  };
  const auto point = [&](const AVRational* xy) { return pair(xy[0], xy[1], 50000); };
  const auto& [red, green, blue] = display.display_primaries;
  return "G(" + point(green) + ")B(" + point(blue) + ")R(" + point(red) + ")WP(" +
         point(display.white_point) + ")L(" +
         pair(display.max_luminance, display.min_luminance, 10000) + ")";
}

/// x264 would refuse to open with numbers that ST 2086 cannot hold.
bool is_valid_display(const AVMasteringDisplayMetadata& display) {
  const auto is_point = [](const AVRational* xy) {
    return std::all_of(xy, xy + 2, [](AVRational v) { return av_q2d(v) >= 0 && av_q2d(v) <= 1; });
  };
  const double darkest = av_q2d(display.min_luminance);
  const double brightest = av_q2d(display.max_luminance);
  return display.has_primaries != 0 && display.has_luminance != 0 &&
         std::ranges::all_of(display.display_primaries, is_point) &&
         is_point(display.white_point) && darkest >= 0 && darkest < brightest && brightest <= 10000;
}

}  // namespace

EncoderSettings MasteringData::added_to(EncoderSettings settings) const {
  for (auto& [key, parameters] : settings.options) {
    const bool is_x264 = key == "x264-params";
    if (!is_x264 && key != "x265-params") continue;
    const auto* const monitor = reinterpret_cast<const AVMasteringDisplayMetadata*>(display.data());
    const auto* const light = reinterpret_cast<const AVContentLightMetadata*>(light_level.data());
    std::string added;
    if (!display.empty() && is_valid_display(*monitor))
      added =
          (is_x264 ? "mastering-display=" : "master-display=") + display_parameter(*monitor) + ":";
    if (!light_level.empty() && std::max(light->MaxCLL, light->MaxFALL) <= UINT16_MAX) {
      added += (is_x264 ? "cll=" : "max-cll=") + std::to_string(light->MaxCLL) + "," +
               std::to_string(light->MaxFALL) + ":";
    }
    parameters.insert(0, added);
  }
  return settings;
}

void MasteringData::add_to(AVStream& stream) const {
  if (!display.empty()) add_side_data(stream, AV_PKT_DATA_MASTERING_DISPLAY_METADATA, display);
  if (!light_level.empty()) add_side_data(stream, AV_PKT_DATA_CONTENT_LIGHT_LEVEL, light_level);
}

}  // namespace hazegen::av
