#include "cli/help.h"
#include "packaging/manuals.h"

namespace hazegen::cli {
namespace {

std::string roff_line(std::string_view text) {
  std::string line = "\\&";  // Keeps a first full stop from starting a request.
  for (const char letter : text) {
    switch (letter) {
      case '-': line += "\\-"; break;
      case '\\': line += "\\e"; break;
      case '\'': line += "\\(aq"; break;
      case '`': line += "\\(ga"; break;
      default: line += letter;
    }
  }
  return line + '\n';
}

std::string roff_flag(const Flag& flag) {
  return ".TP\n.B\n" + roff_line(flag.synopsis()) + roff_line(describe(flag));
}

std::string roff_invocation(const Command& command) {
  return ".B\n" + roff_line(command.invocation()) + roff_line(command.usage);
}

}  // namespace

std::string man_page() {
  const Command& render = commands().front();
  std::string page =
      ".TH HAZEGEN 1 \"\" \"hazegen " HAZEGEN_VERSION
      "\"\n.nh\n.ad l\n.SH NAME\nhazegen \\- heat haze video on the CPU\n.SH SYNOPSIS\n";
  for (const Command& command : commands()) page += roff_invocation(command) + ".br\n";
  page += ".SH DESCRIPTION\n" + roff_line(std::string(render.summary) + '.') +
          roff_line(kUnitsHelp) + roff_line(kKeyframesHelp) + ".SH OPTIONS\n";
  std::string_view group;
  for (const Flag& flag : render.flags) {
    if (flag.group != group) page += ".SS " + std::string(flag.group) + '\n';
    group = flag.group;
    page += roff_flag(flag);
  }

  page += ".SH COMMANDS\n";
  for (const Command& command : commands().subspan(1)) {
    page +=
        ".SS " + std::string(command.name) + '\n' + roff_line(std::string(command.summary) + '.');
    for (const Flag& flag : command.flags) {
      if (!render.find(flag.name)) page += roff_flag(flag);
    }
  }
  page += ".SH EXAMPLES\n";
  for (const Command& command : commands()) {
    for (const Example& example : command.examples) {
      page += ".TP\n" + roff_line(example.purpose) + ".B\n" + roff_line(example.command);
    }
  }
  return page + ".SH EXIT STATUS\n" + roff_line(kExitCodesHelp);
}

}  // namespace hazegen::cli
