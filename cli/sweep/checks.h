// What a sweep refuses before its first job starts.
#pragma once

#include <string>
#include <vector>

#include "cli/sweep/job_list.h"
#include "clip/clip_job.h"

namespace hazegen::cli {

/// Throws UsageError for a job that would be refused, an input that does not exist, two jobs that
/// share a file, or one that would replace what another reads.
void check_jobs(const JobList& jobs);

/// As existing_outputs, but none for a job whose input is unreadable, which fails by itself.
std::vector<std::string> files_in_the_way(const ClipJob& job);

}  // namespace hazegen::cli
