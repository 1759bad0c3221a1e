#include "sweep/runner.h"

#include <algorithm>
#include <cmath>

#include "clip/job_memory.h"
#include "files/name_locks.h"

namespace hazegen {

SweepRunner::SweepRunner(const SweepContext& context, std::deque<Task> tasks,
                         const SweepControl& control, MachineLimits limits)
    : context_(context),
      control_(control),
      cores_(usable_threads(context.jobs.sweep().execution.threads)),
      waiting_(std::move(tasks)),
      memory_(std::move(limits)),
      progress_{.jobs_total = std::ssize(waiting_)} {}

SweepReport SweepRunner::run() {
  run_workers(cores_, [&](const AddWorker& add_worker) { work(add_worker); });
  return report_;
}

// Each worker that starts a job adds the next, so inputs are not all opened at once either.
void SweepRunner::work(const AddWorker& add_worker) {
  std::string peeked_name;
  std::optional<InputInfo> input;
  std::unique_lock lock(mutex_);
  while (!waiting_.empty()) {
    if (control_.stop.stop_requested()) throw Cancelled();
    const std::int64_t jobs_left = std::ssize(waiting_);
    Task task = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();

    const SweepJob job = context_.jobs.at(task.index);
    const Params& params = job.settings.params();
    if (std::exchange(peeked_name, params.source.input) != params.source.input) {
      input = peek_input(params);
    }
    const ClipJob clip = context_.jobs.clip_of(job);
    const std::int64_t room = memory_.room_for(peak_memory(clip, input, 1));
    const int threads = threads_for_job(std::min(jobs_left, room), cores_);
    const std::int64_t bytes = peak_memory(clip, input, threads);

    lock.lock();
    if (!memory_.try_reserve(bytes)) {
      waiting_.push_front(std::move(task));
      --workers_;
      lock.unlock();
      return notify_once(
          "there is not enough free memory for a job on each core, so fewer run at once");
    }
    if (workers_ < cores_ && !waiting_.empty()) {
      ++workers_;
      add_worker();
    }
    lock.unlock();

    const bool has_run = try_task(job, task, threads);
    if (!has_run) {
      notify_once(
          "another sweep is rendering some of these jobs, so this one takes the others first");
      wait_to_retry(control_.stop);
    }
    context_.manifest.publish_if_due(control_.stop);
    lock.lock();
    memory_.release(bytes);
    if (!has_run) waiting_.push_back(std::move(task));
  }
  --workers_;
}

bool SweepRunner::try_task(const SweepJob& job, const Task& task, int threads) {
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
