#include "cli/sweep/runner.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "cli/run.h"
#include "cli/sweep/workers.h"
#include "clip/pipeline.h"
#include "files/file_pattern.h"

namespace hazegen::cli {
namespace {

std::string first_of_sequence(const FilePattern& sequence, const std::vector<StagedFile>& files) {
  std::optional<std::int64_t> first;
  for (const StagedFile& file : files) {
    const auto number = sequence.number_of(std::filesystem::path(file.path).filename().string());
    if (number && (!first || number < first)) first = number;
  }
  return sequence.path_of(first.value_or(0));
}

}  // namespace

std::int64_t SweepRunner::run() {
  const int cores = usable_threads(jobs_.common().execution.threads);
  const int workers = static_cast<int>(std::min<size_t>(cores, tasks_.size()));
  run_workers(workers, cores, [&] { work(cores); });
  return failures_;
}

void SweepRunner::work(int cores) {
  for (size_t next = next_task_++; next < tasks_.size(); next = next_task_++) {
    if (stop_.stop_requested()) throw Cancelled();
    run_task(tasks_[next], threads_for_job(std::ssize(tasks_.subspan(next)), cores));
    manifest_.publish_if_due(stop_);
  }
}

void SweepRunner::run_task(Task task, int threads) {
  const auto began = std::chrono::steady_clock::now();
  SweepJob job = jobs_.at(task.index);
  Request& request = job.request;
  request.execution.threads = threads;
  request.outputs.overwrite |= task.replaces;

  std::int64_t frames = 0;
  double fraction = 0;
  const auto on_progress = [&](const Progress& progress) {
    const auto done = static_cast<double>(progress.frames_done);
    // A job is not done until its encoder is.
    const double now = std::min(0.99, done / static_cast<double>(progress.frames_total + 1));
    const double reached = progress.frames_total > 0 ? now : 0;
    advance(reached - std::exchange(fraction, reached),
            progress.frames_done - std::exchange(frames, progress.frames_done));
  };

  Json entry = manifest_entry(jobs_, job, task);
  const auto record = [&](std::string_view status) {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    entry.update({{"status", status}, {"seconds", std::round(taken.count() * 1000) / 1000}});
    manifest_.record(entry);
  };
  // Recorded before the files take their names, so that a kill at any moment leaves them known.
  const auto on_staged = [&](const std::vector<StagedFile>& files) {
    const Stamp earlier = std::exchange(task.stamp, stamp_files(files));
    if (earlier.digest != 0) task.stamp.oldest = std::min(task.stamp.oldest, earlier.oldest);
    entry = manifest_entry(jobs_, job, task);
    entry["frames"] = frames;
    if (const auto sequence = FilePattern::parse(request.outputs.out)) {
      entry["first_frame"] = name_from(jobs_.folder(), first_of_sequence(*sequence, files));
    }
    record("pending");
  };

  try {
    const ClipReport report =
        render_clip(request.settings, request.outputs, request.execution,
                    {.on_progress = on_progress,
                     .on_notice = [this](const std::string& notice) { notify_once(notice); },
                     .on_staged = on_staged,
                     .stop = stop_});
    record("done");
    log_detail(quote(request.outputs.out) + ": " + stage_times(report));
  } catch (const std::exception& error) {
    if (stop_.stop_requested()) throw Cancelled();
    ++failures_;
    log_error(quote(request.outputs.out) + ": " + error.what());
    entry["error"] = error.what();
    record("failed");
  }
  advance(1 - fraction, 0);
}

void SweepRunner::advance(double jobs, std::int64_t frames) {
  const std::lock_guard lock(mutex_);
  jobs_done_ += jobs;
  frames_done_ += frames;
  meter_.update(jobs_done_ + 1e-6, std::ssize(tasks_), frames_done_);
}

void SweepRunner::notify_once(const std::string& notice) {
  const std::lock_guard lock(mutex_);
  if (notices_.insert(notice).second) log_info(notice);
}

}  // namespace hazegen::cli
