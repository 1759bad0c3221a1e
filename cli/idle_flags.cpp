#include "cli/idle_flags.h"

#include <map>

#include "cli/console.h"
#include "cli/request.h"
#include "hazegen/relevance.h"
#include "hazegen/text.h"

namespace hazegen::cli {
namespace {

/// Parameters in the table's order, each with why it does nothing.
using IdleParams = std::map<const ParamSpec*, std::string>;

IdleParams given_params(const Arguments& arguments) {
  IdleParams params;
  for (const auto& [flag, value] : arguments.given()) {
    if (flag->param) params[flag->param];
  }
  return params;
}

void drop_those_that_act(const Arguments& arguments, const Settings& settings, IdleParams& params) {
  // The mask is written even where there is no haze for it to hold back.
  const Settings look = arguments.has("mask-out") && settings.params().haze.field == Haze::kNone
                            ? Settings(settings).set("haze", "sine")
                            : settings;
  for (auto& [param, reason] : params) {
    const std::string_view group = param->group;
    const bool shapes_mask = group == "Mask" || group == "Mattes" || group == "Anchor";
    reason = why_inactive(*param, shapes_mask ? look : settings);
  }
  std::erase_if(params, [](const auto& entry) { return entry.second.empty(); });
}

void log_idle(const IdleParams& params) {
  std::map<std::string, std::vector<std::string_view>> by_reason;
  for (const auto& [param, reason] : params) by_reason[reason].push_back(param->name);
  for (auto& [reason, names] : by_reason) {
    const std::string_view last = names.back();
    names.pop_back();
    std::string line = names.empty() ? "--" : "--" + join(names, ", --") + " and --";
    line.append(last).append(names.empty() ? " has" : " have");
    log_info(line.append(" no effect, since ").append(reason));
  }
}

}  // namespace

void note_idle_flags(const Arguments& arguments, const Settings& settings) {
  IdleParams params = given_params(arguments);
  drop_those_that_act(arguments, settings, params);
  log_idle(params);
}

void note_idle_flags(const Arguments& arguments, const Sweep& sweep) {
  IdleParams params = given_params(arguments);
  bool varies_kind_of_look = false;
  for (const std::string& name : varied_names(arguments)) {
    const ParamSpec* const param = arguments.command().find(name)->param;
    if (param) params[param];
    varies_kind_of_look |= param == nullptr || param->type == ParamType::kChoice;
  }
  // Visiting the jobs checks them all once more, so it waits for a cause.
  IdleParams suspects = params;
  drop_those_that_act(arguments, sweep.settings, suspects);
  if (suspects.empty() && !varies_kind_of_look) return;

  Sweep whole = sweep;
  whole.shard = {};
  for_each_job(whole,
               [&](const SweepJob& job) { drop_those_that_act(arguments, job.settings, params); });
  log_idle(params);
}

}  // namespace hazegen::cli
