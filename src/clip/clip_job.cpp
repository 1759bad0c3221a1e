#include "clip/clip_job.h"

#include <algorithm>
#include <filesystem>

#include "clip/clip_run.h"
#include "clip/clip_source.h"
#include "clip/file_safety.h"
#include "hazegen/engine.h"
#include "hazegen/error.h"
#include "hazegen/limits.h"

namespace hazegen {
namespace {

std::vector<std::string> input_names(const Params& params) {
  std::vector names{params.source.input, params.mattes.mask_image, params.mattes.holdout,
                    params.mattes.depth};
  std::erase(names, "");
  return names;
}

std::vector<PlannedOutput> checked_plan(const ClipJob& job) {
  const Params& params = job.settings.params();
  validate(params);
  resolve_target(job.execution.target);
  if (job.execution.threads < 0 || job.execution.threads > kMaxThreads) {
    throw UsageError("--threads takes a whole number from 0 to " + std::to_string(kMaxThreads));
  }
  if (std::ranges::count(input_names(params), kStandardStream) > 1) {
    throw UsageError("only one of --input, --mask-image, --holdout and --depth can be -");
  }
  std::vector<PlannedOutput> plan = plan_outputs(job);
  for (const PlannedOutput& output : plan) check_encoder(output.format, output.encoder);
  // Keyframes must close a loop, and its length follows from the input's rate.
  const bool may_have_seam = params.clip.loop && job.settings.has_keyframes();
  if (params.source.input.empty() || (may_have_seam && !is_stream(params.source.input))) {
    const std::unique_ptr<VideoReader> input = open_input(params, 1, {});
    const Schedule schedule(params, input.get(), {.single_frame = is_single_frame(params, plan)});
    if (may_have_seam) job.settings.at(0, schedule.loop_period());
  }
  return plan;
}

/// The numbers of the frames that a job writes, as far as that is known beforehand.
std::pair<std::int64_t, std::int64_t> expected_numbers(const Params& params) {
  // Looking at a pipe would use it up.
  if (is_stream(params.source.input)) return {params.clip.start > 0 ? INT64_MAX : 0, INT64_MAX};
  const std::unique_ptr<VideoReader> input = open_input(params, 1, {});
  const Schedule schedule(params, input.get(), {});
  const std::int64_t first = schedule.first_number();
  return {first, schedule.expected_frames() > 0 ? first + schedule.expected_frames() : INT64_MAX};
}

std::vector<std::string> existing_files(const Params& params,
                                        const std::vector<PlannedOutput>& plan) {
  std::vector<std::string> existing;
  const auto consider = [&](const std::string& path) {
    std::error_code ignored;
    if (path != kStandardStream && std::filesystem::is_regular_file(path, ignored))
      existing.push_back(path);
  };
  for (const PlannedOutput& output : plan) {
    const std::optional<FilePattern>& pattern = output.format.pattern;
    if (!pattern) {
      consider(output.format.path);
    } else if (pattern->may_exist()) {
      const auto [first, end] = expected_numbers(params);
      if (end < INT64_MAX) {
        for (std::int64_t number = first; number < end; ++number)
          consider(pattern->path_of(number));
        continue;
      }
      for (const std::int64_t number : pattern->existing_numbers()) {
        if (number >= first) consider(pattern->path_of(number));
      }
    }
  }
  return existing;
}

}  // namespace

void check_clip(const ClipJob& job) { FileGuard(job, checked_plan(job)); }

std::vector<std::string> existing_outputs(const ClipJob& job) {
  return existing_files(job.settings.params(), plan_outputs(job));
}

std::vector<std::string> input_files(const ClipJob& job) {
  std::vector<std::string> files;
  for (const std::string& name : input_names(job.settings.params())) {
    std::ranges::move(expand_input(name), std::back_inserter(files));
  }
  return files;
}

ClipReport run_clip(const ClipJob& job, const ClipControl& control) {
  try {
    const std::vector<PlannedOutput> plan = checked_plan(job);
    const FileGuard guard(job, plan);
    if (!job.outputs.overwrite) {
      const std::vector<std::string> existing = existing_files(job.settings.params(), plan);
      if (!existing.empty()) throw UsageError(already_exists(existing.front()));
    }
    const OutputFiles::Veto veto = [&](const std::string& path) { guard.check_not_input(path); };
    return render_outputs(job, plan, veto, control);
  } catch (const std::runtime_error& error) {
    // A stop removes the temporary files, which a writer may then miss.
    if (control.stop.stop_requested()) throw Cancelled();
    if (dynamic_cast<const Error*>(&error) != nullptr) throw;
    throw Error(error.what());
  }
}

std::string media_library_versions() { return ffmpeg_versions(); }

std::vector<std::string> available_codecs() {
  std::vector<std::string> names;
  for (const Codec codec :
       {Codec::kH264, Codec::kHevc, Codec::kVp9, Codec::kProres, Codec::kFfv1}) {
    if (has_encoder(codec)) names.emplace_back(codec_name(codec));
  }
  return names;
}

}  // namespace hazegen
