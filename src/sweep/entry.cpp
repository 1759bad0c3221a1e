#include "sweep/entry.h"

#include <algorithm>
#include <span>
#include <sstream>

#include "hazegen/atmosphere.h"

namespace hazegen {
namespace {

// One string, since JSON tools round integers this large.
std::string receipt_text(const Receipt& receipt) {
  const Stamp& stamp = receipt.stamp;
  return std::to_string(receipt.fingerprint) + ' ' + std::to_string(stamp.digest) + ' ' +
         std::to_string(stamp.oldest) + ' ' + std::to_string(stamp.newest) + ' ' +
         std::to_string(receipt.first_number) + ' ' + std::to_string(receipt.frames);
}

std::string text_in(const Json& entry, const char* key) {
  return entry.contains(key) && entry[key].is_string() ? entry[key].get<std::string>() : "";
}

void add_name(Json& entry, const std::string& key, const std::string& name) {
  entry[key] = name;
  if (const auto url = url_unless_utf8(name)) entry[key + "_url"] = *url;
}

Json varied_values(const JobList& jobs, const SweepJob& job) {
  Json varied;
  for (size_t i = 0; i < job.varied.size(); ++i) {
    const ParamSpec* const param = jobs.axes()[i].param();
    const auto& [name, value] = job.varied[i];
    varied[name] = param ? typed_value(*param, value) : Json(value);
  }
  return varied;
}

Json changed_parameters(const JobList& jobs, const Settings& settings) {
  static const std::vector<std::string> defaults = [] {
    std::vector<std::string> texts;
    for (const ParamSpec& param : param_table()) texts.push_back(param.format(Params{}));
    return texts;
  }();
  Json changed = Json::object();
  for (size_t i = 0; i < defaults.size(); ++i) {
    const ParamSpec& param = param_table()[i];
    const std::string text = settings.get(param.name);
    if (text != defaults[i] || std::ranges::count(jobs.axes(), &param, &SweepAxis::param) > 0) {
      changed[std::string(param.name)] = typed_value(param, text);
    }
  }
  return changed;
}

}  // namespace

std::vector<FilePattern> sequences_of(const ClipOutputs& outputs) {
  std::vector<FilePattern> sequences;
  for (const OutputSpec& output : kOutputTable) {
    if (auto sequence = FilePattern::parse(outputs.*output.path)) sequences.push_back(*sequence);
  }
  return sequences;
}

void for_each_frame(const ClipOutputs& outputs, const Receipt& receipt,
                    const std::function<void(std::int64_t, const std::string&)>& visit) {
  for (const FilePattern& sequence : sequences_of(outputs)) {
    for (std::int64_t i = 0; i < receipt.frames; ++i) {
      visit(receipt.first_number + i, sequence.path_of(receipt.first_number + i));
    }
  }
}

Json make_entry(const JobList& jobs, const SweepJob& job, const Receipt& receipt) {
  const auto& command = jobs.sweep().command;
  Json entry{{"index", job.index}};
  add_name(entry, "file", jobs.name_from_folder(job.outputs.out));
  entry["status"] = "pending";
  entry["seconds"] = nullptr;
  entry["varied"] = varied_values(jobs, job);
  entry["parameters"] = changed_parameters(jobs, job.settings);
  if (job.settings.params().haze.field == Haze::kAtmosphere) {
    // An infinity, which still air gives, is written as null.
    const Seeing seeing(job.settings.params().atmosphere);
    entry["seeing"] = {{"r0", seeing.r0},
                       {"d_over_r0", seeing.d_over_r0},
                       {"isoplanatic_angle", seeing.isoplanatic_angle}};
  }
  entry["command"] = command ? command(job) : "";
  entry["resume"] = receipt_text(receipt);
  for (const OutputSpec& output : std::span(kOutputTable).subspan(1)) {
    const std::string& path = job.outputs.*output.path;
    if (!path.empty()) add_name(entry, std::string(output.name), jobs.name_from_folder(path));
  }
  if (receipt.frames > 0) {
    entry["frames"] = receipt.frames;
    if (const auto sequence = FilePattern::parse(job.outputs.out)) {
      add_name(entry, "first_frame",
               jobs.name_from_folder(sequence->path_of(receipt.first_number)));
    }
  }
  return entry;
}

Json finished_entry(const JobList& jobs, const SweepJob& job, Json earlier) {
  // Any other status may come with the parameters of a run that never replaced the files.
  if (text_in(earlier, "status") != "done") earlier = make_entry(jobs, job, receipt_in(earlier));
  earlier.update({{"index", job.index}, {"status", "done"}, {"varied", varied_values(jobs, job)}});
  return earlier;
}

Receipt receipt_in(const Json& entry) {
  std::istringstream text(text_in(entry, "resume"));
  Receipt receipt;
  text >> receipt.fingerprint >> receipt.stamp.digest >> receipt.stamp.oldest >>
      receipt.stamp.newest;
  if (!text) return {};
  if (text >> receipt.first_number >> receipt.frames) return receipt;

  // 0.1.0 wrote the frames' numbers only as the name of the first, and only for --out.
  const auto sequence = FilePattern::parse(text_in(entry, "file"));
  const auto first = sequence ? sequence->number_in(text_in(entry, "first_frame")) : std::nullopt;
  if (first && entry.value("frames", Json()).is_number_integer()) {
    receipt.first_number = *first;
    receipt.frames = entry["frames"];
  }
  return receipt;
}

}  // namespace hazegen
