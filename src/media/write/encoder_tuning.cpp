#include "media/write/encoder_tuning.h"

#include <algorithm>

namespace hazegen {
namespace {

using std::to_string;

/// A clip must have the same frames on any number of threads. x264's depend on its own count,
/// except within a range: from 2 up at a constant QP, and from 7 up at a CRF with three B-frames,
/// where no frame is finished before the last one that reads its QP begins.
int h264_threads(Size size, const EncoderChoices& choices) {
  const int for_size = std::clamp(size.height / 128, 2, 16);
  const int for_cores = choices.threads * 3 / 2;
  if (!choices.preset.empty() || !choices.options.empty()) return for_size;
  if (choices.content == Content::kFootage)
    return for_size < 7 ? for_size : std::clamp(for_cores, 7, 24);
  return choices.crf ? for_size : std::clamp(for_cores, 2, for_size + 4);
}

/// Quick settings that match x264's medium preset. docs/performance.md has the comparison.
Tuning h264_for(Content content) {
  const bool is_drawn = content == Content::kClassic || content == Content::kDesert;
  // Haze is small motion everywhere, which fixed B-frames and the plainest search suit.
  Tuning tuning{.effort = {{"preset", "superfast"},
                           {"bf", is_drawn ? "1" : "3"},
                           {"b_strategy", "0"},
                           {"weightp", "0"}}};
  const auto also = [&](const EncoderOptions& more) {
    tuning.effort.insert(tuning.effort.end(), more.begin(), more.end());
  };
  if (content == Content::kFootage) {
    // The macroblock tree and a wide dead zone keep the bytes from going to grain.
    also({{"mbtree", "1"}, {"rc-lookahead", "8"}, {"direct-pred", "temporal"}});
    tuning.quality = {{"crf", "20.5"}};
    tuning.shortcuts = {{"qcomp", "0.77"}, {"aq-strength", "0.5"}, {"chromaoffset", "-3"}};
    tuning.library_shortcuts = "deadzone-inter=32:deadzone-intra=32";
    return tuning;
  }
  // A still picture or camera has no cuts, so a constant quantiser serves, with no look ahead. Much
  // finer keyframes keep a sky free of bands, and the other frames then copy it.
  also({{"sc_threshold", "0"}, {"partitions", is_drawn ? "none" : "p8x8"}});
  if (content == Content::kStill) {
    tuning.quality = {{"qp", "23"}};
    tuning.shortcuts = {
        {"i_qfactor", "0.59"}, {"b_qfactor", "1.4"}, {"chromaoffset", "-4"}, {"deblock", "2,2"}};
    tuning.library_shortcuts = "deadzone-inter=26";
    return tuning;
  }
  // Most of a scene is smooth or still, so motion in whole pixels loses little, and saves
  // interpolating each frame.
  if (content == Content::kDesert) {
    tuning.quality = {{"qp", "19"}};
    tuning.shortcuts = {
        {"subq", "0"}, {"coder", "cavlc"}, {"i_qfactor", "0.3"}, {"chromaoffset", "-1"}};
  } else {
    tuning.quality = {{"qp", "16"}};
    tuning.shortcuts = {{"subq", "0"}, {"i_qfactor", "0.25"}, {"b_qfactor", "2"}};
  }
  return tuning;
}

Tuning h264_tuning(Size size, const EncoderChoices& choices) {
  Tuning tuning = h264_for(choices.content);
  tuning.always = {{"threads", to_string(h264_threads(size, choices))}};
  // The first two would otherwise follow the thread count. Without the third, x264's AVX-512 code
  // gives results that depend on what was in memory before.
  tuning.library_parameters =
      "mvrange-thread=" + to_string(std::max(size.height / 16, 32)) +
      ":lookahead-threads=" + to_string(std::clamp(size.height / 360, 1, 6)) + ":cpu-independent=1";
  return tuning;
}

Tuning hevc_tuning(const EncoderChoices& choices) {
  // x265's frames do not depend on its pool. They do on its lookahead slices, and with more than
  // one frame thread they differ now and then from run to run.
  return {.effort = {{"preset", "fast"}},
          .quality = {{"crf", "22"}},
          .library_parameters = "log-level=none:frame-threads=1:lookahead-slices=0:pools=" +
                                to_string(choices.threads)};
}

Tuning vp9_tuning(const EncoderChoices& choices) {
  // With rows in parallel, frames are the same for any number of threads above one.
  return {
      .effort = {{"deadline", "good"}, {"cpu-used", "4"}},
      .quality = {{"crf", "24"}},
      .always = {
          {"b", "0"}, {"row-mt", "1"}, {"threads", to_string(std::min(2 * choices.threads, 16))}}};
}

Tuning ffv1_tuning(const PictureSpec& picture, const EncoderChoices& choices) {
  // Version 3 has slices for the threads, which can lose the last chroma of an odd size.
  const Size size = picture.size;
  const bool is_odd =
      picture.format.chroma_shift_x > 0 && (size.width % 2 != 0 || size.height % 2 != 0);
  if (is_odd || std::min(size.width, size.height) < 64) return {.always = {{"level", "1"}}};
  return {.always = {{"level", "3"}, {"slices", "16"}, {"threads", to_string(choices.threads)}}};
}

}  // namespace

Tuning tuning_for(const OutputFormat& format, const PictureSpec& picture,
                  const EncoderChoices& choices) {
  switch (format.codec) {
    case Codec::kH264: return h264_tuning(picture.size, choices);
    case Codec::kHevc: return hevc_tuning(choices);
    case Codec::kVp9: return vp9_tuning(choices);
    case Codec::kFfv1: return ffv1_tuning(picture, choices);
    case Codec::kProres4444:
    case Codec::kProres:  // Profile 3 is 422 HQ, and 4 is 4444.
      return {.always = {{"profile", picture.format.chroma_shift_x == 0 ? "4" : "3"},
                         {"threads", to_string(std::min(choices.threads, 16))}}};
    case Codec::kAuto: break;
  }
  if (format.container == Container::kPng)
    return {.always = {{"pred", "sub"}, {"compression_level", "1"}}};
  return {};
}

}  // namespace hazegen
