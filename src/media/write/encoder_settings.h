// The options that each encoder is opened with: tuned defaults, then the user's.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "media/write/output_format.h"

namespace hazegen {

/// What the frames show, which decides the tuned settings.
enum class Content { kClassic, kDesert, kStill, kFootage };

struct EncoderChoices {
  Content content = Content::kFootage;
  std::optional<double> crf;
  std::string preset;
  std::vector<std::string> options;  ///< Each is key=value.
  int threads = 1;

  bool operator==(const EncoderChoices&) const = default;
};

using EncoderOptions = std::vector<std::pair<std::string, std::string>>;

struct EncoderSettings {
  std::string encoder;  ///< FFmpeg's name for it.
  std::string pixel_format;
  EncoderOptions options;
  bool customised = false;  ///< Whether the user's options are to blame if it does not open.

  /// The arguments that make the ffmpeg program encode in the same way.
  std::string as_arguments() const;
};

/// For any output that FFmpeg encodes, of pictures as stored_spec gives them. Throws UsageError.
EncoderSettings encoder_settings(const OutputFormat& format, const PictureSpec& picture,
                                 const EncoderChoices& choices);

/// Throws UsageError for an encoder that this FFmpeg lacks, or for choices that it refuses.
void check_encoder(const OutputFormat& format, const EncoderChoices& choices);

bool has_encoder(Codec codec);

/// The versions of FFmpeg's libraries, on one line.
std::string ffmpeg_versions();

}  // namespace hazegen
