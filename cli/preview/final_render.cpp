#include "cli/preview/final_render.h"

#include "cli/console.h"
#include "cli/report.h"

namespace hazegen::cli::preview {

void FinalRender::start(const Settings& settings, bool agrees) {
  const std::vector<std::string> existing = check_clip(settings, outputs_, execution_);
  const std::lock_guard lock(mutex_);
  if (state_ == "running") throw UsageError("a clip is being rendered already");
  notices_.clear();
  progress_ = {};
  const bool is_agreed = agrees && state_ == "asking" && existing == asked_about_;
  if (!existing.empty() && !outputs_.overwrite && !is_agreed) {
    asked_about_ = existing;
    state_ = "asking";
    message_ = overwrite_question(existing);
    return;
  }

  ClipOutputs outputs = outputs_;
  outputs.replaceable = existing;
  thread_ = std::jthread(
      [this, settings, outputs](const std::stop_token& stop) { run(settings, outputs, stop); });
  state_ = "running";
  message_.clear();
}

void FinalRender::cancel() {
  const std::lock_guard lock(mutex_);
  if (state_ == "running") {
    thread_.request_stop();
  } else {
    state_ = "idle";
    message_.clear();
  }
}

Json FinalRender::status() const {
  const std::lock_guard lock(mutex_);
  return {{"state", state_},
          {"message", message_},
          {"notices", notices_},
          {"done", progress_.frames_done},
          {"total", progress_.frames_total}};
}

void FinalRender::run(const Settings& settings, const ClipOutputs& outputs,
                      const std::stop_token& stop) {
  const auto finish = [&](std::string_view state, const std::string& message) {
    log_info(message);
    const std::lock_guard lock(mutex_);
    state_ = state;
    message_ = message;
  };
  ClipControl control{.stop = stop};
  control.on_progress = [&](const Progress& progress) {
    const std::lock_guard lock(mutex_);
    progress_ = progress;
  };
  control.on_notice = [&](const std::string& notice) {
    log_info(notice);
    const std::lock_guard lock(mutex_);
    notices_.push_back(notice);
  };
  try {
    finish("done", "Wrote " + summarise(render_clip(settings, outputs, execution_, control)));
  } catch (const Cancelled&) {
    finish("cancelled", "Cancelled; nothing was written");
  } catch (const std::exception& error) {
    finish("failed", error.what());
  }
}

}  // namespace hazegen::cli::preview
