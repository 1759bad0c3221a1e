#include "cli/misuse.h"

#include <algorithm>

#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen::cli {
namespace {

/// A flag, and the names that other programs have for it.
constexpr std::pair<std::string_view, std::string_view> kOtherNames[] = {
    {"duration", "t d to end time length seconds"},
    {"start", "ss seek from"},
    {"fps", "r rate framerate frame-rate"},
    {"size", "s w width height resolution res dimensions video_size"},
    {"frames", "vframes frames:v"},
    {"codec", "c c:v codec:v vcodec encoder"},
    {"crf", "quality q:v qp"},
    {"input", "in image video"},
    {"out", "output outfile"},
    {"overwrite", "force yes"},
    {"threads", "j jobs cores"},
    {"strength", "amount intensity amplitude"},
    {"camera-pan", "pan"},
    {"camera-tilt", "tilt"},
    {"overlay", "title logo"},
};

std::string_view name_in(std::string_view word) {
  word = word.substr(0, word.find('='));
  return word.substr(std::min(word.find_first_not_of('-'), word.size()));
}

/// The flag that has this name, here or in other programs.
const Flag* flag_known_as(const Command& command, std::string_view name) {
  for (const auto& [flag, others] : kOtherNames) {
    if (std::ranges::count(split(others, ' '), name) > 0) return command.find(flag);
  }
  return command.find(name);
}

std::string_view advice_on_stray_word(const Command& command, std::string_view word) {
  if (command.find("vary")) return "--vary takes one word, as in --vary NAME=A,B,C";
  if (std::ranges::count(commands().subspan(1), word, &Command::name) > 0) {
    return "a command goes before every flag";
  }
  return "a file goes after --input or --out, a value with a space goes in quotes, and a switch is "
         "--NAME or --no-NAME";
}

/// For --no-NAME, where NAME takes a value.
std::string advice_on_negation(const Command& command, std::string_view name) {
  const Flag* const flag = name.starts_with("no-") ? command.find(name.substr(3)) : nullptr;
  if (!flag || !flag->param) return "";
  const ParamSpec& param = *flag->param;
  const std::string advice = "; use --" + std::string(param.name);
  if (std::ranges::count(param.choices, "none") > 0) return advice + " none";
  if (param.type == ParamType::kPath || param.type == ParamType::kOptions) return advice + " ''";
  return param.type == ParamType::kNumber && param.min <= 0 ? advice + " 0" : "";
}

std::string advice_on_flag(const Command& command, std::string_view name) {
  if (const Flag* const flag = flag_known_as(command, name)) {
    return "; use --" + std::string(flag->name) + (flag->value.empty() ? "" : ' ' + flag->value);
  }
  if (std::string advice = advice_on_negation(command, name); !advice.empty()) return advice;
  std::vector<std::string_view> names;
  for (const Flag& flag : command.flags) names.push_back(flag.name);
  const std::string suggestion = did_you_mean(name, names, "--");
  return suggestion.empty() && command.find("help-all") ? "; --help-all lists the flags"
                                                        : suggestion;
}

}  // namespace

bool is_long_flag_with_one_dash(const Command& command, std::string_view word) {
  const std::string_view name = name_in(word);
  return word.starts_with('-') && !word.starts_with("--") && name.size() > 1 &&
         flag_known_as(command, name) != nullptr;
}

void refuse_word(const Command& command, std::string_view word) {
  if (!word.starts_with('-') || word == "-") {
    throw UsageError("unexpected " + quote(word) + "; " +
                     std::string(advice_on_stray_word(command, word)));
  }
  word = word.substr(0, word.find('='));
  const std::string_view name = name_in(word);
  for (const Command& other : commands()) {
    if (!command.find(name) && other.find(name)) {
      throw UsageError(quote(word) + " belongs to `" + other.invocation() +
                       "`, not to this command");
    }
  }
  throw UsageError("unknown flag " + quote(word) + advice_on_flag(command, name));
}

}  // namespace hazegen::cli
