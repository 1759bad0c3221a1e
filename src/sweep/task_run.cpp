#include "sweep/task_run.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>

#include "files/file_pattern.h"
#include "files/output_files.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

/// All of a job's sequences have the same numbers.
std::int64_t first_number_in(const std::vector<StagedFile>& files, const ClipOutputs& outputs) {
  const std::vector<FilePattern> sequences = sequences_of(outputs);
  if (sequences.empty()) return 0;
  std::optional<std::int64_t> first;
  for (const StagedFile& file : files) {
    const auto number = sequences[0].number_in(file.path);
    if (!number || (first && number >= first)) continue;
    if (destination_of(sequences[0].path_of(*number)) == file.path) first = number;
  }
  return first.value_or(0);
}

/// Removes the frames that the job wrote last time and not this time, unless they have changed.
void remove_stale_frames(const ClipOutputs& outputs, const Receipt& earlier, const Receipt& now,
                         const FileSet& inputs) {
  for_each_frame(outputs, earlier, [&](std::int64_t number, const std::string& file) {
    const bool is_written_now =
        number >= now.first_number && number < now.first_number + now.frames;
    if (is_written_now || !earlier.stamp.spans(file) || inputs.find(file)) return;
    if (std::remove(file.c_str()) != 0) throw_errno("cannot remove the stale " + quote(file));
  });
}

/// Another sweep may have run the job since the plan was made. Its files show that, which spares
/// each shard from reading the whole manifest again for every job.
bool was_finished_meanwhile(const SweepContext& context, const SweepJob& job, Task& task) {
  const std::vector<std::string> files = files_in_the_way(context.jobs.clip_of(job));
  if (stamp_files(files).digest == task.digest_of_files) return false;
  context.manifest.refresh();
  const Json entry = context.manifest.entry_for(context.jobs.name_from_folder(job.outputs.out));
  task.earlier = receipt_in(entry);
  // What was agreed to replace is no longer what is there.
  JobFiles classified = classify_files(job, task, files);
  task.replaceable = std::move(classified.own);
  if (classified.are_finished) context.manifest.record(finished_entry(context.jobs, job, entry));
  return classified.are_finished;
}

}  // namespace

TaskResult run_task(const SweepContext& context, const SweepJob& job, Task task, int threads,
                    ClipControl control) {
  const auto began = std::chrono::steady_clock::now();
  if (was_finished_meanwhile(context, job, task)) return {};
  ClipJob clip = context.jobs.clip_of(job);
  clip.execution.threads = threads;
  clip.outputs.replaceable = std::move(task.replaceable);

  Receipt receipt = task.earlier;
  const auto record = [&](const Json& outcome) {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    Json entry = make_entry(context.jobs, job, receipt);
    entry["seconds"] = std::round(taken.count() * 1000) / 1000;
    entry.update(outcome);
    context.manifest.record(entry);
  };

  std::int64_t frames = 0;
  control.on_progress = [&frames, forward = control.on_progress](const Progress& progress) {
    frames = progress.frames_done;
    forward(progress);
  };
  // Recorded before the files take their names, so that a kill at any moment leaves them known.
  control.on_staged = [&](const std::vector<StagedFile>& files) {
    Receipt now{task.fingerprint, {}, first_number_in(files, job.outputs), frames};
    for (const StagedFile& file : files) now.stamp.add(file.temporary);
    if (task.earlier.fingerprint == task.fingerprint) {
      now.stamp.oldest = std::min(now.stamp.oldest, task.earlier.stamp.oldest);
    }
    if (job.outputs.overwrite) remove_stale_frames(job.outputs, task.earlier, now, context.inputs);
    receipt = now;
    record({{"status", "pending"}});
  };

  try {
    ClipReport report = run_clip(clip, control);
    record({{"status", "done"},
            {"width", report.width},
            {"height", report.height},
            {"fps", report.fps}});
    return {.report = std::move(report)};
  } catch (const std::exception& error) {
    if (control.stop.stop_requested()) throw Cancelled();
    record({{"status", "failed"}, {"error", error.what()}});
    return {.error = error.what()};
  }
}

}  // namespace hazegen
