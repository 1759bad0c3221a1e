#include "cli/arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "cli/misuse.h"
#include "cli/shell_word.h"
#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen::cli {
namespace {

const Command& find_command(std::string_view word) {
  const std::span<const Command> named = commands().subspan(1);
  const auto found = std::ranges::find(named, word, &Command::name);
  if (found != named.end()) return *found;
  std::vector<std::string_view> names;
  for (const Command& command : named) names.push_back(command.name);
  throw UsageError("unknown command " + quote(word) + "; the commands are " + join(names, ", ") +
                   ", and a file goes after --input or --out; see --help");
}

void check_dashes(const Command& command, const std::vector<std::string>& words) {
  for (size_t i = 0; i < words.size(); ++i) {
    if (is_long_flag_with_one_dash(command, words[i])) refuse_word(command, words[i]);
    const Flag* const flag = command.find_spelled(words[i]);
    if (flag && !flag->value.empty()) ++i;
  }
}

// CLI11 takes the words last first, and would give "--input=" the word that follows it.
std::vector<std::string> words_for_parser(const std::vector<std::string>& words) {
  std::vector<std::string> parts;
  for (const std::string& word : words) {
    if (word.starts_with("--") && word.find('=') == word.size() - 1) {
      parts.insert(parts.end(), {word.substr(0, word.size() - 1), ""});
    } else {
      parts.push_back(word);
    }
  }
  return {parts.rbegin(), parts.rend()};
}

// A flag whose value was forgotten would swallow the next flag, and "--out -y" is no file.
void check_is_value(const Command& command, const Flag& flag, std::string_view value) {
  if (command.find_spelled(value)) {
    throw UsageError("--" + std::string(flag.name) + " needs a value: " + flag.synopsis());
  }
}

}  // namespace

std::string Arguments::Given::text() const {
  const bool is_bare = flag->value.empty() && flag->param == nullptr;
  return is_bare ? " --" + std::string(flag->name) : flag_text(flag->name, value);
}

Arguments::Arguments(std::vector<std::string> words)
    : program_(words.empty() ? "hazegen" : words.front()), command_(commands().data()) {
  if (!words.empty()) words.erase(words.begin());
  if (!words.empty() && !words.front().starts_with('-')) {
    command_ = &find_command(words.front());
    words.erase(words.begin());
  }
  check_dashes(*command_, words);
  parse_flags(words_for_parser(words));
  check_files_named_once();
}

void Arguments::parse_flags(std::vector<std::string> words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras()->option_defaults()->take_last();
  for (const Flag& flag : command_->flags) {
    const std::string name(flag.name);
    const std::string names =
        (flag.letter == 0 ? "--" : std::string{'-', flag.letter, ',', '-', '-'}) + name;
    CLI::Option* const option = flag.value.empty() ? app.add_flag(names) : app.add_option(names);
    option->trigger_on_parse()->each([this, &flag](const std::string& value) {
      check_is_value(*command_, flag, value);
      given_.push_back({&flag, flag.takes_file ? expand_home(value) : value});
    });
    if (flag.negatable()) {
      app.add_flag("--no-" + name)
          ->trigger_on_parse()
          ->disable_flag_override()
          ->each([this, &flag](const std::string& /*value*/) {
            given_.push_back({&flag, "false"});
          });
    } else if (flag.value.empty()) {
      option->disable_flag_override();
    }
  }

  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    const std::string_view message = error.what();
    const std::string flag(message.substr(0, message.find_first_of(": ")));
    if (message.ends_with("missing")) throw UsageError(flag + " needs a value");
    if (message.ends_with("override")) throw UsageError("--" + flag + " takes no value");
    throw UsageError(error.what());
  }
  for (const std::string& word : app.remaining()) refuse_word(*command_, word);
}

// The last would win, and a file that the user named would silently be left out.
void Arguments::check_files_named_once() const {
  for (const Flag& flag : command_->flags) {
    if (!flag.takes_file || flag.name == "preset") continue;
    const std::vector<std::string> files = all(flag.name);
    if (files.size() < 2) continue;
    const std::string name(flag.name);
    throw UsageError("--" + name + " is given twice, as " + quote(files[0]) + " and " +
                     quote(files[1]) + ", and takes one file" +
                     (flag.param ? "; `hazegen sweep --vary " + name + "=A,B` does each" : ""));
  }
}

std::vector<std::string> Arguments::all(std::string_view name) const {
  std::vector<std::string> values;
  for (const Given& each : given_) {
    if (each.flag->name == name) values.push_back(each.value);
  }
  return values;
}

std::optional<std::string> Arguments::last(std::string_view name) const {
  const std::vector<std::string> values = all(name);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

std::optional<std::int64_t> Arguments::whole_number(std::string_view name, std::int64_t min,
                                                    std::int64_t max) const {
  const std::optional<std::string> text = last(name);
  if (!text) return {};
  const std::optional<double> number =
      parse_whole_number(*text, static_cast<double>(min), static_cast<double>(max));
  if (!number) {
    throw UsageError("--" + std::string(name) + " takes a whole number from " +
                     std::to_string(min) + " to " + std::to_string(max) + ", not " + quote(*text));
  }
  return static_cast<std::int64_t>(*number);
}

}  // namespace hazegen::cli
