#include "cli/preview/look_maker.h"

#include <algorithm>

#include "cli/shell_word.h"
#include "hazegen/presets.h"
#include "hazegen/relevance.h"
#include "hazegen/text.h"

namespace hazegen::cli::preview {
namespace {

constexpr size_t kMostFlags = 1000;

bool is_built_in(std::string_view preset) {
  return std::ranges::count(built_in_preset_names(), preset) > 0;
}

/// With a switch as people type it: --loop or --no-loop.
std::string typed_flag(const std::string& name, const std::string& text) {
  const bool is_switch = name != "preset" && find_param(name).type == ParamType::kBoolean;
  if (is_switch && text == "true") return " --" + name;
  if (is_switch && text == "false") return " --no-" + name;
  return flag_text(name, text);
}

/// "x" in a plume's entry stands for --plume-x, and "wind" for --wind.
std::string param_of_plume_key(std::string_view key) {
  const std::string own = "plume-" + std::string(key);
  return std::ranges::count(param_table(), own, &ParamSpec::name) > 0 ? own : std::string(key);
}

std::vector<Settings> plumes_of(const Settings& settings) {
  const Params& params = settings.params();
  if (params.plume.list.empty() && params.haze.field == Haze::kPlume) return {settings};
  std::vector<Settings> plumes;
  for (const std::string& entry : params.plume.list) {
    Settings& plume = plumes.emplace_back(settings).set("plume", "");
    for (const std::string_view pair : split(entry, ' ')) {
      const std::vector<std::string_view> halves = split(pair, '=');
      if (halves.size() == 2) plume.set(param_of_plume_key(halves[0]), halves[1]);
    }
  }
  return plumes;
}

}  // namespace

bool page_may_set(const ParamSpec& param) {
  const bool is_free_text = param.type == ParamType::kPath || param.type == ParamType::kText ||
                            (param.type == ParamType::kOptions && param.name != "plume");
  return !is_free_text && param.group != "Encoding" && param.name != "start-number";
}

LookMaker::LookMaker(const Arguments& arguments, const Request& request)
    : first_choices_{{"presets", Json::array()}, {"values", Json::object()}},
      command_start_(shell_word(arguments.program())) {
  // Presets apply in order, so those up to the last file stay as they are.
  const std::vector<std::string> presets = arguments.all("preset");
  const auto first_free = std::find_if_not(presets.rbegin(), presets.rend(), is_built_in).base();
  for (auto preset = presets.begin(); preset != first_free; ++preset) {
    fixed_.add_preset(*preset);
    command_start_ += flag_text("preset", *preset);
  }
  first_choices_["presets"] = std::vector(first_free, presets.end());

  for (const Arguments::Given& given : arguments.given()) {
    const auto& [flag, value] = given;
    const std::string name(flag->name);
    if (name == "preset" || flag->group == "Preview") continue;
    if (flag->param && page_may_set(*flag->param)) {
      first_choices_["values"][name] = name == "plume" ? request.settings.get(name) : value;
    } else if (flag->param) {
      fixed_.set(name, value);
      command_start_ += given.text();
    } else {
      command_end_ += given.text();
    }
  }
}

Look LookMaker::make(const Json& choices) const {
  Flags flags = flags_of(choices);
  // The page keeps a value whose control is hidden, for when it shows again. The command need not.
  const Settings with_all = settings_with(flags);
  std::erase_if(flags, [&](const auto& flag) {
    const auto& [name, text] = flag;
    return name != "preset" && first_choices_["values"].value(name, "") != text &&
           !why_inactive(find_param(name), with_all).empty();
  });

  Look look{settings_with(flags), command_start_};
  for (const auto& [name, text] : flags) look.command += typed_flag(name, text);
  look.command += command_end_;
  look.plumes = plumes_of(look.settings);
  return look;
}

LookMaker::Flags LookMaker::flags_of(const Json& choices) const {
  Flags flags;
  for (const std::string& preset : choices.at("presets").get<std::vector<std::string>>()) {
    if (!is_built_in(preset)) throw UsageError(quote(preset) + " is not a built-in preset");
    flags.emplace_back("preset", preset);
  }
  const Settings of_presets = settings_with(flags);

  for (const auto& [name, value] : choices.at("values").items()) {
    const ParamSpec& param = find_param(name);
    if (!page_may_set(param)) {
      throw UsageError("--" + std::string(param.name) + " can be set only on the command line");
    }
    const auto text = value.get<std::string>();
    if (param.name != "plume") {
      flags.emplace_back(param.name, text);
      continue;
    }
    // The page gives the whole list, while each flag adds to it.
    if (!of_presets.get("plume").empty()) flags.emplace_back("plume", "");
    for (const std::string_view entry : split(text, '\n')) {
      if (!entry.empty()) flags.emplace_back("plume", entry);
    }
  }
  return flags;
}

Settings LookMaker::settings_with(const Flags& flags) const {
  // Each flag copies those before it.
  if (flags.size() > kMostFlags) throw UsageError("the look has too many presets or plumes");
  Settings settings = fixed_;
  for (const auto& [name, text] : flags) {
    if (name == "preset") {
      settings.add_preset(text);
    } else {
      settings.set(name, text);
    }
  }
  return settings;
}

}  // namespace hazegen::cli::preview
