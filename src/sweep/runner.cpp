#include "sweep/runner.h"

#include <algorithm>
#include <cmath>

#include "files/name_locks.h"
#include "sweep/workers.h"

namespace hazegen {

SweepRunner::SweepRunner(const SweepContext& context, std::deque<Task> tasks,
                         const SweepControl& control)
    : context_(context),
      control_(control),
      waiting_(std::move(tasks)),
      progress_{.jobs_total = std::ssize(waiting_)} {}

SweepReport SweepRunner::run() {
  const int cores = usable_threads(context_.jobs.sweep().execution.threads);
  const int workers = static_cast<int>(std::min<size_t>(cores, waiting_.size()));
  run_workers(workers, cores, [&] { work(cores); });
  return report_;
}

void SweepRunner::work(int cores) {
  for (std::unique_lock lock(mutex_); !waiting_.empty();) {
    if (control_.stop.stop_requested()) throw Cancelled();
    const int threads = threads_for_job(std::ssize(waiting_), cores);
    Task task = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();

    const bool has_run = try_task(task, threads);
    if (!has_run) {
      notify_once(
          "another sweep is rendering some of these jobs, so this one takes the others first");
      wait_to_retry(control_.stop);
    }
    context_.manifest.publish_if_due(control_.stop);
    lock.lock();
    if (!has_run) waiting_.push_back(std::move(task));
  }
}

bool SweepRunner::try_task(const Task& task, int threads) {
  const SweepJob job = context_.jobs.at(task.index);
  const std::filesystem::path folder = context_.jobs.folder();
  const NameLocks locks(folder, cannot_write(folder), control_.stop);
  // No file has a name that starts with a slash, so the job's own outputs do not meet this lock.
  if (!locks.try_lock('/' + context_.jobs.name_from_folder(job.outputs.out))) return false;

  std::int64_t frames = 0;
  double fraction = 0;
  const auto on_progress = [&](const Progress& progress) {
    const auto done = static_cast<double>(progress.frames_done);
    // A job is not done until its encoder is.
    const double now = std::min(0.99, done / static_cast<double>(progress.frames_total + 1));
    const double reached = progress.frames_total > 0 ? now : 0;
    const double gained = reached - std::exchange(fraction, reached);
    advance(gained, progress.frames_done - std::exchange(frames, progress.frames_done));
  };
  const ClipControl control{.on_progress = on_progress,
                            .on_notice = [this](const std::string& notice) { notify_once(notice); },
                            .stop = control_.stop};
  count(job, run_task(context_, job, task, threads, control));
  advance(1 - fraction, 0);
  return true;
}

void SweepRunner::advance(double jobs, std::int64_t frames) {
  const std::lock_guard lock(mutex_);
  progress_.jobs_done += jobs;
  progress_.frames_done += frames;
  // The fractions of a job must add up to a whole one.
  constexpr double kRounding = 1e-6;
  if (const double whole = std::round(progress_.jobs_done);
      std::abs(progress_.jobs_done - whole) < kRounding) {
    progress_.jobs_done = whole;
  }
  if (control_.on_progress) control_.on_progress(progress_);
}

void SweepRunner::notify_once(const std::string& notice) {
  const std::lock_guard lock(mutex_);
  if (notices_.insert(notice).second && control_.on_notice) control_.on_notice(notice);
}

void SweepRunner::count(const SweepJob& job, const TaskResult& result) {
  const std::lock_guard lock(mutex_);
  if (result.report) {
    ++report_.rendered;
    if (control_.on_job_done) control_.on_job_done(job, *result.report);
  } else if (result.error) {
    ++report_.failed;
    if (control_.on_job_failed) control_.on_job_failed(job, *result.error);
  } else {
    ++report_.skipped;
  }
}

}  // namespace hazegen
