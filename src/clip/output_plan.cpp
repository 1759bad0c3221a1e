#include "clip/output_plan.h"

#include <algorithm>

#include "hazegen/error.h"
#include "hazegen/text.h"
#include "media/write/writer.h"

namespace hazegen {
namespace {

OutputFormat format_for_role(OutputRole role, std::string_view flag, const std::string& path) {
  const std::optional<OutputFormat> format = format_for(path);
  const auto is = [&](Container container) { return format && format->container == container; };
  std::string_view takes =
      ".mp4, .mov, .mkv, .webm, .gif, .png, .exr or .y4m, or - for standard output";
  bool fits = format && !is(Container::kFlo);
  if (role >= OutputRole::kFlow) {
    takes = role == OutputRole::kFlow ? ".flo" : ".exr";
    fits = is(role == OutputRole::kFlow ? Container::kFlo : Container::kExr);
  }
  if (format && fits) return *format;
  throw UsageError(std::string(flag) + " takes a name that ends in " + std::string(takes) +
                   ", not " + quote(path));
}

bool shows_pictures(const PlannedOutput& output) { return output.role <= OutputRole::kMask; }

Content content_of(const Params& params, OutputRole role) {
  if (role == OutputRole::kMask) return Content::kClassic;  // As smooth, and nearly still.
  if (!params.source.input.empty() || params.source.scene == Scene::kStripes)
    return Content::kFootage;
  return params.source.scene == Scene::kClassic ? Content::kClassic : Content::kDesert;
}

/// The format that the encoding parameters speak of: the first video's, or else the first.
const OutputFormat& leading_format(const std::vector<PlannedOutput>& outputs) {
  for (const PlannedOutput& output : outputs) {
    if (output.format.codec != Codec::kAuto) return output.format;
  }
  return outputs.front().format;
}

/// --codec must suit the leading format. The others take it where they can.
void apply_codec(Codec codec, std::vector<PlannedOutput>& outputs) {
  if (codec == Codec::kAuto) return;
  const OutputFormat& first = leading_format(outputs);
  if (!first.can_hold(codec)) {
    std::vector<std::string_view> suitable;
    for (const char* name : {".mp4", ".mov", ".mkv", ".webm"}) {
      if (format_for(name).value().can_hold(codec)) suitable.emplace_back(name);
    }
    throw UsageError("--codec " + std::string(codec_name(codec)) + " cannot go in " +
                     quote(first.path) + "; it goes in " + join(suitable, ", "));
  }
  for (PlannedOutput& output : outputs) {
    if (output.format.can_hold(codec)) output.format.codec = codec;
  }
}

/// --bit-depth must suit the first output. The others take it where they can.
void apply_bit_depth(int depth, std::vector<PlannedOutput>& outputs) {
  const OutputFormat& first = outputs.front().format;
  if (shows_pictures(outputs.front()) && !first.can_hold_depth(depth)) {
    std::string suitable;
    for (int bits = 8; bits <= 16; ++bits) {
      if (first.can_hold_depth(bits))
        suitable += (suitable.empty() ? "" : " or ") + std::to_string(bits);
    }
    throw UsageError("--bit-depth takes " + suitable + " for " + first.name() + ", not " +
                     std::to_string(depth));
  }
  for (PlannedOutput& output : outputs) {
    if (shows_pictures(output) && output.format.can_hold_depth(depth))
      output.format.bit_depth = depth;
  }
}

/// The user's encoder choices go to the outputs with the leading format's encoder.
void apply_encoder_choices(const Params& params, std::vector<PlannedOutput>& outputs) {
  const OutputFormat& first = leading_format(outputs);
  for (PlannedOutput& output : outputs) {
    const bool is_like_first =
        output.format.codec == first.codec &&
        (output.format.codec != Codec::kAuto || output.format.container == first.container);
    if (!is_like_first) continue;
    output.encoder.crf = params.encoding.crf;
    output.encoder.preset = params.encoding.preset;
    output.encoder.options = params.encoding.options;
  }
}

void check_sheet(const Params& params, Size tiles, const std::vector<PlannedOutput>& outputs) {
  for (const PlannedOutput& output : outputs) {
    const bool is_sheet = output.format.container == Container::kPng && !output.format.pattern;
    if (is_sheet || (output.format.pattern && &output != &outputs.front())) continue;
    throw UsageError("--sheet makes one PNG, so " + std::string(output.flag) + " cannot be " +
                     quote(output.format.path));
  }
  if (params.clip.size || params.source.input.empty())
    sheet_size(tiles, params.clip.size.value_or(kDefaultSize));
}

}  // namespace

std::vector<PlannedOutput> plan_outputs(const ClipJob& job) {
  const Params& params = job.settings.params();
  std::vector<PlannedOutput> outputs;
  const auto add = [&](OutputRole role, std::string_view flag, const std::string& path) {
    if (path.empty()) return;
    outputs.push_back({role, flag, format_for_role(role, flag, path), {content_of(params, role)}});
  };
  add(OutputRole::kFrame, "--out", job.outputs.out);
  add(OutputRole::kClean, "--clean-out", job.outputs.clean_out);
  add(OutputRole::kTilt, "--tilt-out", job.outputs.tilt_out);
  add(OutputRole::kMask, "--mask-out", job.outputs.mask_out);
  add(OutputRole::kFlow, "--flow-out", job.outputs.flow_out);
  add(OutputRole::kStmap, "--stmap-out", job.outputs.stmap_out);
  add(OutputRole::kBlur, "--blur-out", job.outputs.blur_out);
  if (outputs.empty()) throw UsageError("--out is needed: the file to write, such as haze.mp4");

  apply_codec(params.encoding.codec, outputs);
  if (params.encoding.bit_depth) apply_bit_depth(*params.encoding.bit_depth, outputs);
  apply_encoder_choices(params, outputs);
  if (params.encoding.sheet) check_sheet(params, *params.encoding.sheet, outputs);
  return outputs;
}

std::vector<PlannedOutput> with_codecs_for(const InputInfo& input, const EncodingParams& encoding,
                                           std::vector<PlannedOutput> outputs) {
  if (encoding.codec != Codec::kAuto || encoding.bit_depth == 8) return outputs;
  // These speak of H.264 or HEVC.
  const bool is_tuned = encoding.crf || !encoding.preset.empty() || !encoding.options.empty();
  for (PlannedOutput& output : outputs) {
    OutputFormat& format = output.format;
    if (output.role == OutputRole::kMask || format.codec != Codec::kH264) continue;
    if (input.picture.tags.is_hdr()) format.codec = Codec::kHevc;
    if (input.is_prores && format.container == Container::kMov && !is_tuned)
      format.codec = Codec::kProres;
  }
  return outputs;
}

bool is_single_frame(const Params& params, const std::vector<PlannedOutput>& outputs) {
  return !params.encoding.sheet &&
         std::ranges::all_of(outputs, &OutputFormat::is_single_picture, &PlannedOutput::format);
}

}  // namespace hazegen
