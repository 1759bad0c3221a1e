#include "cli/help.h"

#include "core/text.h"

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

}  // namespace

std::string help_row(std::string_view term, std::string_view meaning) {
  return wrap_after("  " + std::string(term), meaning, kMeaningColumn);
}

std::string help_text(const Command& command) {
  const bool is_main = command.name.empty();
  std::string text = std::string(command.summary) + ".\n\nUsage: hazegen " +
                     std::string(command.name) + (is_main ? "" : " ") + std::string(command.usage) +
                     '\n';
  if (is_main) {
    text += "       hazegen COMMAND [--help]\n\nCommands:\n";
    for (const Command& other : commands().subspan(1)) text += help_row(other.name, other.summary);
  }
  if (!command.examples.empty()) text += "\nExamples:\n";
  for (const Example& example : command.examples) {
    text += "  # " + std::string(example.purpose) + "\n  " + std::string(example.command) + '\n';
  }

  std::string_view group;
  for (const Flag& flag : command.flags) {
    if (flag.param && !is_main) {
      return text + "\nIt also takes every parameter that `hazegen --help` lists.\n";
    }
    if (flag.group != group) text += '\n' + std::string(flag.group) + ":\n";
    group = flag.group;
    text += help_row(flag.synopsis(), describe(flag));
  }
  if (is_main) text += '\n' + wrap_after("", kKeyframesHelp, 0) + wrap_after("", kExitCodesHelp, 0);
  return text;
}

}  // namespace hazegen::cli
