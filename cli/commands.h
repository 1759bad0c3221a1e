// The command line as data. The parser, the help, the man page and the completions all read it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hazegen/clip.h"
#include "hazegen/param_spec.h"

namespace hazegen::cli {

struct Flag {
  std::string_view name;
  /// What stands for its value in help; empty for a switch.
  std::string value;
  std::string help;
  std::string_view group;
  char letter = 0;
  /// What a shell offers for its value.
  std::vector<std::string_view> words;
  bool takes_file = false;
  const ParamSpec* param = nullptr;

  /// A parameter's switch also has the forms --NAME=false and --no-NAME.
  bool negatable() const { return param != nullptr && value.empty(); }
  /// "-y, --overwrite" or "--size WxH".
  std::string synopsis() const;
};

struct Example {
  std::string_view purpose;
  std::string_view command;
};

struct Command {
  std::string_view name;  ///< Empty for the one that renders a clip.
  std::string_view usage;
  std::string_view summary;
  std::vector<Flag> flags;
  std::vector<Example> examples;

  /// "hazegen" or "hazegen NAME".
  std::string invocation() const;
  /// Null if it has no such flag.
  const Flag* find(std::string_view flag_name) const;
  /// The same for "--NAME" or "-LETTER".
  const Flag* find_spelled(std::string_view word) const;
};

/// The one that renders a clip comes first.
std::span<const Command> commands();

inline constexpr std::string_view kKeyframesHelp =
    "A parameter marked * also takes keyframes, as TIME:VALUE,TIME:VALUE,... with ,smooth at the "
    "end to ease them.";
inline constexpr std::string_view kUnitsHelp =
    "A time may be 10s, 500ms or 1:30, a size 1080p or 4k, and a length in widths or heights 3px.";
inline constexpr std::string_view kExitCodesHelp =
    "Exit codes: 0 done, 1 failed, 2 bad usage or parameter, 130 interrupted.";

/// A parameter's value when nothing sets it: on the default scene, and on an input.
std::string scene_default(const ParamSpec& param);
std::string input_default(const ParamSpec& param);

}  // namespace hazegen::cli
