// Many clips from one request, with a manifest and a gallery. docs/batch.md is the manual.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "hazegen/clip.h"
#include "hazegen/settings.h"

namespace hazegen {

/// One clip of a sweep, as render_clip takes it.
struct SweepJob {
  std::int64_t index = 0;
  /// The name and the value of each thing that varies. The settings hold them already.
  std::vector<std::pair<std::string, std::string>> varied;
  Settings settings;
  ClipOutputs outputs;
};

/// Every `count`th job, starting from `index`.
struct Shard {
  std::int64_t index = 0;
  std::int64_t count = 1;
};

struct Sweep {
  Settings settings;    ///< What all the jobs share.
  ClipOutputs outputs;  ///< In a name, {NAME} is a varied value and {index} the job's number.
  Execution execution;
  /// Each as `--vary` takes it, such as "seed=1:100". In the grid, the last changes fastest.
  std::vector<std::string> vary;
  std::optional<std::int64_t> samples;       ///< Draws this many points in place of the grid.
  std::optional<std::uint32_t> sample_seed;  ///< Picks them; by default, the settings' seed does.
  Shard shard;
  /// Gives the command that renders a job alone, for the manifest. Several threads may call it.
  std::function<std::string(const SweepJob&)> command;
};

struct SweepProgress {
  double jobs_done = 0;  ///< With the finished part of each job that is running.
  std::int64_t jobs_total = 0;
  std::int64_t frames_done = 0;
};

/// How the caller follows and stops a sweep. The callbacks may run on any thread, one at a time.
struct SweepControl {
  /// Without `overwrite`, is asked before any work whether these files may be replaced: they are in
  /// the way, and the same job did not make them.
  std::function<bool(const std::vector<std::string>&)> may_replace;
  std::function<void(const SweepProgress&)> on_progress;
  std::function<void(const std::string&)> on_notice;  ///< Receives each notice once.
  std::function<void(const SweepJob&, const ClipReport&)> on_job_done;
  std::function<void(const SweepJob&, const std::string& error)> on_job_failed;
  std::stop_token stop;
};

struct SweepReport {
  std::int64_t rendered = 0;
  std::int64_t skipped = 0;  ///< Finished by another run.
  std::int64_t failed = 0;
  std::string gallery;  ///< The page that shows the clips. The manifest lies beside it.
};

/// Checks every job, and then renders those of the shard that are not finished, side by side. A job
/// that fails does not stop the others. Throws UsageError before any work, Error if the manifest
/// cannot be written, or Cancelled.
HAZEGEN_API SweepReport render_sweep(const Sweep& sweep, const SweepControl& control = {});

/// Checks every job, and then visits those of the shard in order. Writes nothing. Throws
/// UsageError.
HAZEGEN_API void for_each_job(const Sweep& sweep,
                              const std::function<void(const SweepJob&)>& visit);

}  // namespace hazegen
