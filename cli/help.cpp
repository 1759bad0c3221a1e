#include "cli/help.h"

#include <algorithm>
#include <cmath>

#include "hazegen/relevance.h"
#include "hazegen/text.h"

namespace hazegen::cli {
namespace {

constexpr size_t kHelpWidth = 100;
constexpr size_t kMeaningColumn = 30;

std::string wrap_after(std::string line, std::string_view text, size_t indent) {
  std::string lines;
  for (const std::string_view word : split(text, ' ')) {
    if (line.size() > indent && line.size() + 1 + word.size() > kHelpWidth) {
      lines += line + '\n';
      line.clear();
    }
    line.resize(line.empty() || line.size() < indent ? indent : line.size() + 1, ' ');
    line += word;
  }
  return lines + line + '\n';
}

// "#f2fafc" for a colour that is exactly that, since its decimals run to 16 digits each.
std::string readable(const ParamSpec& param, const std::string& text) {
  const auto colour = param.type == ParamType::kColour ? parse_colour(text) : std::nullopt;
  if (!colour) return text;
  std::string hex = "#";
  for (const double channel : {colour->r, colour->g, colour->b}) {
    hex += format_hex(static_cast<unsigned char>(std::lround(channel * 255)));
  }
  return parse_colour(hex) == colour ? hex : text;
}

std::string introduction(const Command& command, size_t most_examples) {
  std::string text = std::string(command.summary) + ".\n\nUsage: " + command.invocation() + ' ' +
                     std::string(command.usage) + '\n';
  if (command.name.empty()) {
    text += "       hazegen COMMAND [--help]\n\nCommands:\n";
    for (const Command& other : commands().subspan(1)) text += help_row(other.name, other.summary);
  }
  if (!command.examples.empty()) text += "\nExamples:\n";
  for (size_t i = 0; i < std::min(command.examples.size(), most_examples); ++i) {
    const Example& example = command.examples[i];
    text += "  # " + std::string(example.purpose) + "\n  " + std::string(example.command) + '\n';
  }
  return text;
}

std::string grouped_rows(const Command& command, bool (*is_listed)(const Flag&)) {
  std::string text;
  std::string_view group;
  for (const Flag& flag : command.flags) {
    if (!is_listed(flag)) continue;
    if (flag.group != group) text += '\n' + std::string(flag.group) + ":\n";
    group = flag.group;
    text += help_row(flag.synopsis(), describe(flag));
  }
  return text;
}

/// The flags of the command that renders which most runs need, each with no range or default.
std::string main_rows(const Command& command) {
  std::string text = "\nThe main flags:\n";
  for (const std::string_view name : {"out", "overwrite", "preset", "save-preset"}) {
    const Flag& flag = *command.find(name);
    text += help_row(flag.synopsis(), flag.help);
  }
  for (const ParamSpec* const param : main_params()) {
    if (!why_inactive(*param, Settings()).empty()) continue;
    const Flag& flag = *command.find(param->name);
    const std::string takes =
        flag.value == "X" ? std::string(param->unit) : join(param->choices, ", ");
    text += help_row(flag.synopsis() + (param->animatable() ? " *" : ""),
                     flag.help + (takes.empty() ? "" : " [" + takes + ']'));
  }
  return text;
}

std::string paragraph(std::string_view text) { return wrap_after("", text, 0); }

}  // namespace

std::string describe_range(const ParamSpec& param) {
  if (param.min == param.max) return "";
  return format_number(param.min) + " to " + format_number(param.max) +
         (param.unit.empty() ? "" : " ") + std::string(param.unit);
}

std::string describe_default(const ParamSpec& param) {
  const std::string on_scene = readable(param, scene_default(param));
  const std::string on_input = readable(param, input_default(param));
  const bool only_scenes_use_it = param.group == "Sky" || param.group == "Weather" ||
                                  param.group == "Land" || param.group == "Classic";
  return on_scene == on_input || only_scenes_use_it
             ? on_scene
             : on_scene + ", or " + on_input + " on an input";
}

std::string describe(const Flag& flag) {
  const std::string defaults = flag.param ? describe_default(*flag.param) : "";
  if (defaults.empty()) return flag.help;
  const std::string takes =
      flag.words.empty() ? describe_range(*flag.param) : join(flag.words, ", ");
  return flag.help + " [" + takes + (takes.empty() ? "" : "; ") + "default " + defaults +
         (flag.param->animatable() ? "]*" : "]");
}

std::string help_row(std::string_view term, std::string_view meaning) {
  return wrap_after("  " + std::string(term), meaning, kMeaningColumn);
}

std::string short_help(const Command& command) {
  constexpr size_t kExamples = 3;
  const std::string text = introduction(command, kExamples);
  if (command.name.empty()) {
    return text + main_rows(command) + '\n' + paragraph(kUnitsHelp) + paragraph(kKeyframesHelp) +
           "--help-all lists every flag, with ranges and defaults.\n";
  }
  return text + grouped_rows(command, [](const Flag& flag) { return flag.param == nullptr; }) +
         (command.find("help-all") ? "\nIt also takes every parameter; see --help-all.\n" : "");
}

std::string full_help(const Command& command) {
  return introduction(command, command.examples.size()) +
         grouped_rows(command, [](const Flag& /*flag*/) { return true; }) + '\n' +
         paragraph(kUnitsHelp) + paragraph(kKeyframesHelp) + paragraph(kExitCodesHelp);
}

}  // namespace hazegen::cli
