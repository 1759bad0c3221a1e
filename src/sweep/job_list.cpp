#include "sweep/job_list.h"

#include "files/output_files.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"
#include "sweep/varied_files.h"

namespace hazegen {
namespace {

std::optional<Sampling> sampling_of(const Sweep& sweep) {
  if (!sweep.samples) {
    if (sweep.sample_seed) throw UsageError("--sample-seed needs --samples");
    return {};
  }
  if (*sweep.samples < 1) throw UsageError("--samples takes a whole number from 1");
  const auto seed = static_cast<std::uint32_t>(std::stoll(sweep.settings.get("seed")));
  return Sampling{*sweep.samples, sweep.sample_seed.value_or(seed)};
}

void check_shard(const Shard& shard) {
  if (shard.index >= 0 && shard.index < shard.count && shard.count <= kMaxJobs) return;
  throw UsageError("--shard takes I/N, with N from 1 to " + std::to_string(kMaxJobs) +
                   " and I from 0 to N - 1, not " + std::to_string(shard.index) + '/' +
                   std::to_string(shard.count));
}

}  // namespace

JobList::JobList(const Sweep& sweep)
    : sweep_(sweep),
      axes_(read_axes(sweep.vary, sweep.samples ? SweepMode::kSampled : SweepMode::kGrid,
                      find_files)) {
  const std::optional<Sampling> sampling = sampling_of(sweep);
  check_shard(sweep.shard);
  if (sweep.outputs.out.empty()) {
    throw UsageError("a sweep needs --out, as in --out 'out/{" + std::string(axes()[0].name()) +
                     "}.mp4'");
  }
  std::vector<std::string_view> places;
  for (const SweepAxis& axis : axes()) {
    places.push_back(axis.name());
    for (std::uint64_t i = 0; !axis.param() && i < axis.size(); ++i) {
      with_preset_.emplace_back(sweep.settings).add_preset(axis.value(i));
    }
  }
  places.emplace_back("index");
  for (const OutputSpec& output : kOutputTable) {
    const std::string& name = sweep.outputs.*output.path;
    if (is_stream(name)) {
      throw UsageError("a sweep writes files, so --" + std::string(output.name) + " cannot be " +
                       quote(name));
    }
    names_.emplace_back(name, places);
  }
  points_ = SweepPoints(axes_, sampling, [this](const SweepPoint& point, std::int64_t index) {
    try {
      check_settings(clip_of(job_at(point, index)));
    } catch (const UsageError& error) {
      if (notice_.empty()) {
        notice_ = "values that do not go together were drawn again, as where " +
                  std::string(error.what());
      }
      throw;
    }
  });
}

SweepJob JobList::job_at(const SweepPoint& point, std::int64_t index) const {
  SweepJob job{.index = index, .settings = sweep_.settings};
  std::vector<std::string> labels;
  for (size_t i = 0; i < point.size(); ++i) {
    const SweepAxis& axis = axes()[i];
    const std::string& value = job.varied.emplace_back(axis.name(), axis.value(point[i])).second;
    labels.push_back(axis.takes_files() ? file_label(value) : value);
    if (!axis.param()) job.settings = with_preset_[point[i]];
  }
  for (size_t i = 0; i < point.size(); ++i) {
    if (axes()[i].param()) job.settings.set(job.varied[i].first, job.varied[i].second);
  }
  labels.push_back(std::to_string(index));
  for (size_t i = 0; i < names_.size(); ++i) {
    job.outputs.*kOutputTable[i].path = names_[i].fill(labels);
  }
  job.outputs.overwrite = sweep_.outputs.overwrite;
  return job;
}

void JobList::for_each_in_shard(const std::function<void(const SweepJob&)>& visit) const {
  for (std::int64_t index = sweep_.shard.index; index < size(); index += sweep_.shard.count) {
    visit(at(index));
  }
}

std::string JobList::name_from_folder(const std::string& file) const {
  using std::filesystem::absolute;
  return absolute(file).lexically_normal().lexically_relative(
      absolute(folder()).lexically_normal());
}

}  // namespace hazegen
