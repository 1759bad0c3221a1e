// What the manifest says of one job.
#pragma once

#include <cstdint>

#include "files/file_pattern.h"
#include "sweep/job_list.h"
#include "sweep/json.h"
#include "sweep/stamps.h"

namespace hazegen {

/// What the last run that wrote a job's files made them from, and how it left them. It stays in the
/// entry until they are replaced, so that a run that fails or is killed forgets nothing.
struct Receipt {
  std::uint64_t fingerprint = 0;
  Stamp stamp;
  std::int64_t first_number = 0;  ///< Of the frames in its sequences.
  std::int64_t frames = 0;
};

std::vector<FilePattern> sequences_of(const ClipOutputs& outputs);

/// Visits the number and the name of each frame file that the receipt counts.
void for_each_frame(const ClipOutputs& outputs, const Receipt& receipt,
                    const std::function<void(std::int64_t, const std::string&)>& visit);

/// A job's entry, with the status "pending".
Json make_entry(const JobList& jobs, const SweepJob& job, const Receipt& receipt);

/// The entry of a job that is finished, in its place in this sweep.
Json finished_entry(const JobList& jobs, const SweepJob& job, Json earlier);

/// Empty if the entry has none, or is null.
Receipt receipt_in(const Json& entry);

}  // namespace hazegen
