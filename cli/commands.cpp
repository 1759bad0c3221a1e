#include "cli/commands.h"

#include <algorithm>
#include <initializer_list>

#include "hazegen/presets.h"
#include "hazegen/settings.h"

namespace hazegen::cli {
namespace {

using Flags = std::vector<Flag>;

std::string placeholder(const ParamSpec& param) {
  switch (param.type) {
    case ParamType::kNumber: return param.unit == "s" ? "TIME" : "X";
    case ParamType::kInteger: return "N";
    case ParamType::kBoolean: return "";
    case ParamType::kColour: return "COLOUR";
    case ParamType::kSize: return std::string(param.unit);
    case ParamType::kRate: return "RATE";
    case ParamType::kPath: return "FILE";
    case ParamType::kOptions: return "KEY=VALUE";
    default: return "NAME";
  }
}

Flags look_flags() {
  Flags flags{{"preset", "NAME|FILE",
               "A built-in look or a TOML file; may be repeated, and flags go on top of them all",
               "Presets", 0, built_in_preset_names(), true}};
  for (const ParamSpec& param : param_table()) {
    const char letter = param.name == "input" ? 'i' : '\0';
    flags.push_back({param.name, placeholder(param), std::string(param.help), param.group, letter,
                     param.choices, param.type == ParamType::kPath, &param});
  }
  return flags;
}

Flags output_flags() {
  Flags flags;
  for (const OutputSpec& output : kOutputTable) {
    flags.push_back({output.name, "FILE", std::string(output.help), "Output", 0, {}, true});
  }
  flags.front().letter = 'o';
  flags.push_back({"overwrite", "", "Replace existing outputs without asking", "Output", 'y'});
  return flags;
}

Flags running_flags() {
  return {
      {"threads", "N", "How many cores to use; 0, the default, is all of them", "Running"},
      {"target",
       "NAME",
       "The kernels: auto, reference, or a target that `hazegen info` lists",
       "Running",
       0,
       {"auto", "reference"}},
      {"quiet", "", "Print nothing but errors", "Running", 'q'},
      {"verbose", "", "Also print the time that each stage took", "Running", 'v'},
  };
}

Flags sweep_flags() {
  return {
      {"vary", "NAME=VALUES",
       "A parameter or preset, and its values: A,B,C or FROM:TO:COUNT, with :log at the end for "
       "even ratios, or files such as '*.jpg'. May be repeated. In an output's name, {NAME} is the "
       "value and {index} the job's number",
       "Sweep"},
      {"samples", "N", "Draw N random points in place of the whole grid", "Sweep"},
      {"sample-seed", "N", "Picks those points; the default is the value of --seed", "Sweep"},
      {"shard", "I/N", "Do only share I of N, counting from 0", "Sweep"},
      {"dry-run", "", "Print each job's command, and render nothing", "Sweep"},
  };
}

Flags preview_flags() {
  return {
      {"port", "N", "The port on 127.0.0.1; by default, any that is free", "Preview"},
      {"no-open", "", "Print the address, and do not open the browser", "Preview"},
  };
}

Flags concatenate(std::initializer_list<Flags> lists) {
  Flags flags;
  for (const Flags& list : lists) flags.insert(flags.end(), list.begin(), list.end());
  return flags;
}

std::vector<Command> make_commands() {
  const Flags look = look_flags();
  const Flags help{{"help", "", "Print the help", "Running", 'h'}};
  const Flags both_helps{help.front(),
                         {"help-all", "", "Print every flag, with ranges and defaults", "Running"}};
  const Flags json{{"json", "", "Print JSON", "Running"}};
  const Flags version{{"version", "", "Print the version", "Running"}};
  const Flags save{{"save-preset",
                    "FILE",
                    "Write every resolved parameter to a TOML preset",
                    "Output",
                    0,
                    {},
                    true}};
  return {
      {"",
       "[--input FILE] [--preset NAME|FILE]... [--PARAMETER VALUE]... --out FILE",
       "Render heat haze over a desert, or over your own picture or video",
       concatenate({output_flags(), save, running_flags(), both_helps, version, look}),
       {{"Ten seconds of desert", "hazegen --duration 10s --out desert.mp4"},
        {"Haze on footage", "hazegen --input drive.mp4 --strength 2px --out hot.mp4"},
        {"A seamless loop of a photo",
         "hazegen --input photo.jpg --duration 2s --loop --out shimmer.gif"},
        {"A burst of heat",
         "hazegen --input photo.jpg --preset circle --strength 0:0,1:0.02,3:0 --out burst.mp4"},
        {"Keep a look", "hazegen --preset sunset --wind -0.1 --save-preset look.toml"}}},
      {"preview", "[--input FILE] [--preset NAME|FILE]... [--PARAMETER VALUE]... [--out FILE]",
       "Find a look in the browser, live, and render it from there",
       concatenate({preview_flags(), output_flags(), running_flags(), both_helps, look})},
      {"sweep",
       "--vary NAME=VALUES... [--PARAMETER VALUE]... --out 'DIR/{NAME}.mp4'",
       "Render a grid of variations, with a manifest and a gallery",
       concatenate({sweep_flags(), output_flags(), running_flags(), both_helps, look}),
       {{"Three strengths of two patterns",
         "hazegen sweep --vary strength=0.001:0.003:3 --vary seed=1,2 --out "
         "'grid/{strength}_{seed}.mp4'"},
        {"Random clips with their flow",
         "hazegen sweep --samples 4 --vary wind=-0.1:0.1 --out 'set/{index}.mp4' --flow-out "
         "'set/{index}/%04d.flo'"}}},
      {"presets", "[--json]", "List the built-in presets", concatenate({json, help})},
      {"params", "[--json]", "List the parameters, with their ranges and defaults",
       concatenate({json, help})},
      {"info", "[--json]", "Show the version, the SIMD targets and the codecs",
       concatenate({json, help})},
      {"bench",
       "[--preset NAME|FILE]... [--PARAMETER VALUE]... [--json]",
       "Time the rendering of a clip, with no encoder",
       concatenate({json, running_flags(), both_helps, look}),
       {{"One core", "hazegen bench --preset classic-blue --duration 2 --threads 1"}}},
  };
}

}  // namespace

std::string Flag::synopsis() const {
  const std::string short_form = letter == 0 ? "" : std::string{'-', letter, ',', ' '};
  return short_form + (negatable() ? "--[no-]" : "--") + std::string(name) +
         (value.empty() ? "" : " " + value);
}

std::string Command::invocation() const {
  return name.empty() ? "hazegen" : "hazegen " + std::string(name);
}

const Flag* Command::find(std::string_view flag_name) const {
  const auto found = std::ranges::find(flags, flag_name, &Flag::name);
  return found == flags.end() ? nullptr : &*found;
}

const Flag* Command::find_spelled(std::string_view word) const {
  if (word.starts_with("--")) return find(word.substr(2));
  if (word.size() != 2 || word[0] != '-') return nullptr;
  const auto found = std::ranges::find(flags, word[1], &Flag::letter);
  return found == flags.end() ? nullptr : &*found;
}

std::span<const Command> commands() {
  static const std::vector<Command> table = make_commands();
  return table;
}

std::string scene_default(const ParamSpec& param) { return Settings().get(param.name); }

std::string input_default(const ParamSpec& param) { return param.format(Params{}); }

}  // namespace hazegen::cli
