#include "cli/commands.h"
#include "cli/shell_word.h"
#include "hazegen/text.h"
#include "packaging/manuals.h"

namespace hazegen::cli {
namespace {

std::vector<std::string> spellings(const Flag& flag) {
  std::vector<std::string> words{"--" + std::string(flag.name)};
  if (flag.negatable()) words.push_back("--no-" + std::string(flag.name));
  if (flag.letter != 0) words.push_back({'-', flag.letter});
  return words;
}

/// A `case` on the command's name, whose last branch is the command that has none.
std::string command_cases(const std::string& word, std::string (*branch)(const Command&)) {
  std::string text = "  case " + word + " in\n";
  for (const Command& command : commands().subspan(1)) {
    text += "    " + std::string(command.name) + ")\n" + branch(command) + "      ;;\n";
  }
  return text + "    *)\n" + branch(commands().front()) + "      ;;\n  esac\n";
}

std::string bash_branch(const Command& command) {
  std::string offered;
  std::string values;
  for (const Flag& flag : command.flags) {
    const std::vector<std::string> words = spellings(flag);
    for (const std::string& word : words) offered += ' ' + word;
    if (flag.value.empty()) continue;
    values += "        " + join(std::vector<std::string_view>(words.begin(), words.end()), " | ") +
              ") words='" + join(flag.words, " ") + (flag.takes_file ? "' files=1 ;;\n" : "' ;;\n");
  }
  return "      case $previous in\n" + values + "        *) words='" + offered.substr(1) +
         "' ;;\n      esac\n";
}

std::string zsh_description(std::string_view help) {
  std::string text;
  for (const char letter : help) {
    if (letter == '[' || letter == ']' || letter == '\\') text += '\\';
    text += letter;
  }
  return text;
}

std::string zsh_action(const Flag& flag) {
  const std::string words = join(flag.words, " ");
  if (flag.words.empty()) return flag.takes_file ? "_files" : " ";
  return flag.takes_file ? "{compadd " + words + "; _files}" : '(' + words + ')';
}

std::string zsh_branch(const Command& command) {
  std::string text = command.name.empty() ? "" : "      shift words; ((CURRENT--))\n";
  text += "      _arguments";
  for (const Flag& flag : command.flags) {
    for (const std::string& word : spellings(flag)) {
      const bool takes_value = !flag.value.empty();
      text += " \\\n        " +
              shell_word('*' + word + (takes_value && word.size() > 2 ? "=[" : "[") +
                         zsh_description(flag.help) + ']' +
                         (takes_value ? ':' + flag.value + ':' + zsh_action(flag) : ""));
    }
  }
  return text + '\n';
}

}  // namespace

std::string bash_completion() {
  std::string names;
  for (const Command& command : commands().subspan(1)) names += ' ' + std::string(command.name);
  return R"sh(# bash completion for hazegen
_hazegen() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words files
  # bash makes a word of the = in --flag=value.
  if [[ $current == = ]]; then
    current=
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi
)sh" + command_cases("${COMP_WORDS[1]}", bash_branch) +
         "  ((COMP_CWORD > 1)) || words+='" + names + R"sh('
  mapfile -t COMPREPLY < <(
    compgen -W "$words" -- "$current"
    [[ -z ${files-} ]] || compgen -f -- "$current"
  )
}
complete -o filenames -F _hazegen hazegen
)sh";
}

std::string zsh_completion() {
  std::string text = "#compdef hazegen\n\nif ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then\n";
  text += "  local -a names=(\n";
  for (const Command& command : commands().subspan(1)) {
    text +=
        "    " + shell_word(std::string(command.name) + ':' + std::string(command.summary)) + '\n';
  }
  return text + "  )\n  _describe command names\nelse\n" + command_cases("$words[2]", zsh_branch) +
         "fi\n";
}

}  // namespace hazegen::cli
