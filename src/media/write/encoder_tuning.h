#pragma once

#include "media/write/encoder_settings.h"

namespace hazegen {

/// The defaults of one encoder, in the parts that the user's choices replace.
struct Tuning {
  EncoderOptions effort;          ///< Gives way to --encoder-preset.
  EncoderOptions quality;         ///< Gives way to --crf.
  EncoderOptions shortcuts;       ///< Suit only those two together, and give way to either.
  std::string library_shortcuts;  ///< The same, for x264-params.
  EncoderOptions always;
  std::string library_parameters;  ///< For x264-params or x265-params.
};

Tuning tuning_for(const OutputFormat& format, const PictureSpec& picture,
                  const EncoderChoices& choices);

}  // namespace hazegen
