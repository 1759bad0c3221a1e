#include "hazegen/info.h"

#include "media/write/encoder_settings.h"

namespace hazegen {

std::string media_library_versions() { return ffmpeg_versions(); }

std::vector<std::string> available_codecs() {
  std::vector<std::string> names;
  const auto& choices = find_param("codec").choices;
  for (size_t i = 0; i < choices.size(); ++i) {
    const auto codec = static_cast<Codec>(i);
    if (codec != Codec::kAuto && has_encoder(codec)) names.emplace_back(choices[i]);
  }
  return names;
}

}  // namespace hazegen
