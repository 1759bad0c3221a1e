#include "clip/output_plan.h"

#include <algorithm>

#include "hazegen/error.h"
#include "hazegen/text.h"
#include "media/write/writer.h"

namespace hazegen {
namespace {

OutputFormat format_for_kind(OutputKind kind, const std::string& flag, const std::string& path) {
  const std::optional<OutputFormat> format = format_for(path);
  const auto is = [&](Container container) { return format && format->container == container; };
  std::string takes = ".mp4, .mov, .mkv, .webm, .gif, .png, .exr or .y4m, or - for standard output";
  bool fits = !is(Container::kFlo);
  if (kind == OutputKind::kFlow) {
    takes = ".flo or .png";
    fits = is(Container::kFlo) || is(Container::kPng);
  } else if (kind == OutputKind::kData) {
    takes = ".exr";
    fits = is(Container::kExr);
  }
  if (format && fits) return *format;
  throw UsageError(flag + " takes a name that ends in " + takes + ", not " + quote(path));
}

/// Whether --bit-depth speaks of it.
bool has_levels(const PlannedOutput& output) {
  return output.kind() != OutputKind::kData && output.format.container != Container::kFlo;
}

bool camera_moves(const Settings& settings) {
  return settings.params().camera.drive != 0 ||
         std::ranges::any_of(param_table(), [&](const ParamSpec& param) {
           return param.group == "Camera" && settings.has_keyframes(param.name);
         });
}

/// An input counts as footage until it is opened.
Content content_of(const Settings& settings, OutputKind kind) {
  const Params& params = settings.params();
  if (kind == OutputKind::kMatte) return Content::kClassic;  // As smooth, and nearly still.
  if (!params.source.input.empty() || params.source.scene == Scene::kStripes)
    return Content::kFootage;
  if (params.source.scene == Scene::kClassic) return Content::kClassic;
  return camera_moves(settings) ? Content::kFootage : Content::kDesert;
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
  if (has_levels(outputs.front()) && !first.can_hold_depth(depth)) {
    std::string suitable;
    for (int bits = 8; bits <= 16; ++bits) {
      if (first.can_hold_depth(bits))
        suitable += (suitable.empty() ? "" : " or ") + std::to_string(bits);
    }
    throw UsageError("--bit-depth takes " + suitable + " for " + first.name() + ", not " +
                     std::to_string(depth));
  }
  for (PlannedOutput& output : outputs) {
    if (has_levels(output) && output.format.can_hold_depth(depth)) output.format.bit_depth = depth;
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
    throw UsageError("--sheet makes one PNG, so " + output.flag + " cannot be " +
                     quote(output.format.path));
  }
  if (params.clip.size || params.source.input.empty())
    sheet_size(tiles, params.clip.size.value_or(kDefaultSize));
}

void check_alpha_is_held(const std::vector<PlannedOutput>& outputs) {
  for (const PlannedOutput& output : outputs) {
    if (output.kind() != OutputKind::kFrames) continue;
    PictureSpec rgba{kDefaultSize, without_subsampling(kYuv420)};
    rgba.format.alpha = true;
    if (stored_spec(output.format, rgba).format.alpha) continue;
    throw UsageError("--channels rgba cannot go in " + quote(output.format.path) + ", since " +
                     output.format.name() + " holds no alpha");
  }
}

}  // namespace

std::vector<PlannedOutput> plan_outputs(const ClipJob& job) {
  const Params& params = job.settings.params();
  std::vector<PlannedOutput> outputs;
  for (size_t i = 0; i < kRoleCount; ++i) {
    const RoleSpec& role = kRoles[i];
    const std::string& path = job.outputs.*role.path;
    if (path.empty()) continue;
    const std::string flag =
        "--" + std::string(std::ranges::find(kOutputTable, role.path, &OutputSpec::path)->name);
    outputs.push_back({static_cast<OutputRole>(i),
                       flag,
                       format_for_kind(role.kind, flag, path),
                       {content_of(job.settings, role.kind)}});
  }
  if (outputs.empty()) throw UsageError("--out is needed: the file to write, such as haze.mp4");

  apply_codec(params.encoding.codec, outputs);
  if (params.encoding.bit_depth) apply_bit_depth(*params.encoding.bit_depth, outputs);
  apply_encoder_choices(params, outputs);
  if (params.encoding.sheet) check_sheet(params, *params.encoding.sheet, outputs);
  if (params.clip.channels == OutputChannels::kRgba) check_alpha_is_held(outputs);
  if (!job.outputs.depth_out.empty() &&
      (!params.source.input.empty() || params.source.scene != Scene::kDesert)) {
    throw UsageError(
        "--depth-out needs --scene desert and no --input, since nothing else has a depth");
  }
  return outputs;
}

std::vector<PlannedOutput> with_codecs_for(const InputInfo& input, const EncodingParams& encoding,
                                           std::vector<PlannedOutput> outputs) {
  for (PlannedOutput& output : outputs) {
    if (input.is_still && output.encoder.content == Content::kFootage)
      output.encoder.content = Content::kStill;
  }
  if (encoding.codec != Codec::kAuto || encoding.bit_depth == 8) return outputs;
  // These speak of H.264 or HEVC.
  const bool is_tuned = encoding.crf || !encoding.preset.empty() || !encoding.options.empty();
  for (PlannedOutput& output : outputs) {
    OutputFormat& format = output.format;
    if (output.kind() == OutputKind::kMatte || format.codec != Codec::kH264) continue;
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
