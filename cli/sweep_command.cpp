#include <algorithm>
#include <limits>

#include "cli/console.h"
#include "cli/idle_flags.h"
#include "cli/report.h"
#include "cli/run.h"
#include "cli/shell_word.h"
#include "cli/signals.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen::cli {
namespace {

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> pieces = split(text, '/');
  const std::optional<double> index = parse_whole_number(pieces.front(), 0, kMaxJobs);
  const std::optional<double> count = parse_whole_number(pieces.back(), 0, kMaxJobs);
  if (pieces.size() != 2 || !index || !count) {
    throw UsageError("--shard takes I/N, two whole numbers up to " + std::to_string(kMaxJobs) +
                     ", not " + quote(text));
  }
  return {static_cast<std::int64_t>(*index), static_cast<std::int64_t>(*count)};
}

/// The start of every job's command: the sweep's own, less what differs between jobs.
std::string shared_command(const Arguments& arguments) {
  std::string line = shell_word(arguments.program());
  const std::vector<std::string> varied = varied_names(arguments);
  for (const Arguments::Given& given : arguments.given()) {
    const Flag* const flag = given.flag;
    const bool names_file = flag->param != nullptr && flag->takes_file;
    if (names_file && std::ranges::count(varied, flag->name) > 0) continue;
    if (flag->group == "Sweep" || (flag->group == "Output" && !flag->value.empty())) continue;
    line += given.text();
  }
  return line;
}

std::string job_command(std::string line, const SweepJob& job) {
  for (const auto& [name, value] : job.varied) line += flag_text(name, value);
  for (const OutputSpec& output : kOutputTable) {
    const std::string& path = job.outputs.*output.path;
    if (!path.empty()) line += flag_text(output.name, path);
  }
  return line;
}

Sweep read_sweep(const Arguments& arguments) {
  const Request request = read_request(arguments);
  return {.settings = request.settings,
          .outputs = request.outputs,
          .execution = request.execution,
          .vary = arguments.all("vary"),
          .samples = arguments.whole_number("samples", 1, kMaxJobs),
          .sample_seed =
              arguments.whole_number("sample-seed", 0, std::numeric_limits<std::uint32_t>::max()),
          .shard = parse_shard(arguments.last("shard").value_or("0/1")),
          .command = std::bind_front(job_command, shared_command(arguments))};
}

SweepReport sweep_with_progress(const Sweep& sweep) {
  ProgressMeter meter("job");
  SweepControl control{.on_notice = log_info, .stop = interruption()};
  control.may_replace = [](const std::vector<std::string>& files) {
    confirm_overwrite(files, ", not from a run with this version, these parameters and inputs");
    return true;
  };
  control.on_progress = [&](const SweepProgress& progress) {
    meter.update(progress.jobs_done, progress.jobs_total, progress.frames_done);
  };
  control.on_job_done = [](const SweepJob& job, const ClipReport& report) {
    const std::string seeing = describe_seeing(job.settings.params());
    if (!seeing.empty()) log_detail(quote(job.outputs.out) + ": " + seeing);
    log_detail(quote(job.outputs.out) + ": " + stage_times(report));
  };
  control.on_job_failed = [](const SweepJob& job, const std::string& error) {
    log_error(quote(job.outputs.out) + ": " + error);
  };
  return render_sweep(sweep, control);
}

}  // namespace

void run_sweep(const Arguments& arguments) {
  const Sweep sweep = read_sweep(arguments);
  note_idle_flags(arguments, sweep);
  if (arguments.has("dry-run")) {
    return for_each_job(sweep, [&](const SweepJob& job) { print(sweep.command(job) + '\n'); });
  }
  const SweepReport report = sweep_with_progress(sweep);
  log_info("Rendered " + std::to_string(report.rendered) + " and skipped " +
           std::to_string(report.skipped) + " finished; see " + quote(report.gallery));
  if (report.failed > 0) {
    throw Error(std::to_string(report.failed) + " of " +
                std::to_string(report.rendered + report.failed) + " jobs failed");
  }
}

}  // namespace hazegen::cli
