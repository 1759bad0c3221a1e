#include "cli/arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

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

std::string_view advice_on_stray_word(const Command& command, std::string_view word) {
  if (command.find("vary")) return "--vary takes one word, as in --vary NAME=A,B,C";
  if (std::ranges::count(commands().subspan(1), word, &Command::name) > 0) {
    return "a command goes before every flag";
  }
  return "a file goes after --input or --out, and a switch is --NAME or --no-NAME";
}

[[noreturn]] void refuse_word(const Command& command, std::string_view word) {
  if (!word.starts_with('-') || word == "-") {
    throw UsageError("unexpected " + quote(word) + "; " +
                     std::string(advice_on_stray_word(command, word)));
  }
  word = word.substr(0, word.find('='));
  const std::string_view name = word.substr(std::min(word.find_first_not_of('-'), word.size()));
  for (const Command& other : commands()) {
    if (!command.find(name) && other.find(name)) {
      throw UsageError(quote(word) + " belongs to `hazegen" + (other.name.empty() ? "" : " ") +
                       std::string(other.name) + "`, not to this command");
    }
  }
  std::vector<std::string_view> names;
  for (const Flag& flag : command.flags) names.push_back(flag.name);
  throw UsageError("unknown flag " + quote(word) + "; did you mean '--" +
                   std::string(nearest_name(name, names)) + "'?");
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
  const bool is_flag = std::ranges::any_of(command.flags, [&](const Flag& other) {
    return value == "--" + std::string(other.name) || value == std::string{'-', other.letter};
  });
  if (is_flag) {
    throw UsageError("--" + std::string(flag.name) + " needs a value: " + flag.synopsis());
  }
}

}  // namespace

Arguments::Arguments(std::vector<std::string> words)
    : program_(words.empty() ? "hazegen" : words.front()), command_(commands().data()) {
  if (!words.empty()) words.erase(words.begin());
  if (!words.empty() && !words.front().starts_with('-')) {
    command_ = &find_command(words.front());
    words.erase(words.begin());
  }
  parse_flags(words_for_parser(words));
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
