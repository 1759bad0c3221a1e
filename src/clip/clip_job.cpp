#include "clip/clip_job.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "clip/clip_run.h"
#include "clip/clip_source.h"
#include "clip/file_guard.h"
#include "hazegen/engine.h"
#include "hazegen/error.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

void check_extent(const Params& params) {
  if (params.clip.frames && params.clip.duration) {
    throw UsageError(
        "--frames and --duration both give the length; leave one out, or set it to auto");
  }
  if (params.clip.crop && params.source.input.empty()) {
    throw UsageError("--crop cuts from an --input; a scene takes --size");
  }
}

/// Converts lengths in pixels, unless only the input can tell the frame's size.
Settings for_known_size(const Settings& settings) {
  const Params& params = settings.params();
  const std::optional<Size> size = params.clip.size ? params.clip.size : params.clip.crop;
  if (!size && !params.source.input.empty()) return settings;
  return settings.for_frame(size.value_or(kDefaultSize));
}

std::vector<PlannedOutput> checked_plan(const ClipJob& job) {
  const Settings settings = for_known_size(job.settings);
  const Params& params = settings.params();
  validate(params);
  check_extent(params);
  resolve_target(job.execution.target);
  if (job.execution.threads < 0 || job.execution.threads > kMaxThreads) {
    throw UsageError("--threads takes a whole number from 0 to " + std::to_string(kMaxThreads));
  }
  if (std::ranges::count(input_names(params), kStandardStream) > 1) {
    throw UsageError(
        "only one of --input, --mask-image, --holdout, --depth and --overlay can be -");
  }
  std::vector<PlannedOutput> plan = plan_outputs(job);
  for (const PlannedOutput& output : plan) check_encoder(output.format, output.encoder);
  // Keyframes must close a loop, and its length follows from the input's rate.
  const bool may_have_seam =
      params.clip.loop && settings.has_keyframes() && !settings.needs_frame_size();
  if (params.source.input.empty() || (may_have_seam && !is_stream(params.source.input))) {
    const std::unique_ptr<VideoReader> input = open_input(params, 1, {});
    const Schedule schedule(params, input.get(), {.single_frame = is_single_frame(params, plan)});
    if (may_have_seam) settings.at(0, schedule.loop_period());
  }
  return plan;
}

/// The numbers of the frames that a job writes, as far as that is known beforehand.
std::pair<std::int64_t, std::int64_t> expected_numbers(const Params& params) {
  // Looking at a pipe would use it up.
  if (is_stream(params.source.input)) {
    const std::int64_t first = params.clip.start > 0 ? INT64_MAX : 0;
    return {params.clip.start_number ? *params.clip.start_number : first, INT64_MAX};
  }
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

void refuse_to_overwrite(const ClipJob& job, const std::vector<PlannedOutput>& plan) {
  const std::vector<std::string>& replaceable = job.outputs.replaceable;
  const std::set<std::string_view> allowed(replaceable.begin(), replaceable.end());
  for (const std::string& file : existing_files(job.settings.params(), plan)) {
    if (!allowed.contains(file)) throw UsageError(already_exists(file));
  }
}

/// Finds the frames of an earlier, longer run, which would pass for the end of this one.
class LaterFrames {
 public:
  explicit LaterFrames(const std::vector<PlannedOutput>& plan) {
    for (const PlannedOutput& output : plan) {
      if (output.format.pattern) sequences_.push_back({*output.format.pattern});
    }
  }

  void add_written(const std::string& path) {
    for (auto& [pattern, last] : sequences_) {
      const auto number = pattern.number_in(path);
      if (number && pattern.path_of(*number) == path) last = std::max(last, *number);
    }
  }

  void report(const Notify& notify) const {
    for (const auto& [pattern, last] : sequences_) {
      std::int64_t count = 0;
      std::error_code ignored;
      while (std::filesystem::exists(pattern.path_of(last + count + 1), ignored)) ++count;
      if (count == 0) continue;
      notify("later frames remain from another run: " + quote(pattern.path_of(last + 1)) +
             (count > 1 ? " to " + quote(pattern.path_of(last + count)) : ""));
    }
  }

 private:
  struct Sequence {
    FilePattern pattern;
    std::int64_t last = 0;
  };
  std::vector<Sequence> sequences_;
};

}  // namespace

void check_settings(const ClipJob& job) { checked_plan(job); }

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
    if (!job.outputs.overwrite) refuse_to_overwrite(job, plan);
    LaterFrames later_frames(plan);
    const OutputFiles::Veto veto = [&](const std::string& path) {
      guard.check_not_input(path);
      later_frames.add_written(path);
    };
    ClipReport report = render_outputs(job, plan, veto, control);
    if (control.on_notice) later_frames.report(control.on_notice);
    return report;
  } catch (...) {
    rethrow_as_error(control.stop);
  }
}

void rethrow_as_error(const std::stop_token& stop) {
  const std::string advice = "; a smaller --size or fewer --threads need less";
  try {
    throw;
  } catch (const std::bad_alloc&) {
    throw Error("out of memory" + advice);
  } catch (const std::runtime_error& error) {
    // A stop removes the temporary files, which a writer may then miss.
    if (stop.stop_requested()) throw Cancelled();
    if (dynamic_cast<const Error*>(&error) != nullptr) throw;
    // How oneTBB and std::thread report a thread that could not start.
    if (std::string_view(error.what()).ends_with(std::generic_category().message(EAGAIN))) {
      throw Error("out of memory or of threads" + advice);
    }
    throw Error(error.what());
  }
}

}  // namespace hazegen
