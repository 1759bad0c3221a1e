#include "cli/help.h"
#include "packaging/manuals.h"

namespace hazegen::cli {
namespace {

constexpr std::string_view kIntroduction = R"md(# Parameters

<!-- Made from include/engine/hazegen/param_table.inc: cmake --build build --target update_parameter_docs -->

Each parameter is a flag (`--strength 0.002`), a key in a [preset file](batch.md#preset-files), a name for
`--vary`, and a name for [`Settings::set`](library.md). A switch is `--loop`, `--no-loop` or `--loop=false`.
Those marked * also take [keyframes](batch.md#keyframes). `hazegen params --json` gives this table to scripts.

Later layers win: the defaults, each `--preset` in order, the flags, and a sweep's values. The defaults follow the
source. The desert starts from the preset `noon`, and `--scene classic` from `classic-blue`. An input and
`--scene stripes` start from the value given for an input. An input wins over the scene.

Widths and heights are fractions of the frame's. A value may also be [typed with a unit](command-line.md#values), as in
`3px`, `10s` or `525nm`. A colour is `R,G,B` from 0 to 1, or `#RRGGBB`.
)md";

std::string markdown_range(const ParamSpec& param) {
  if (param.type == ParamType::kColour) return "a colour";
  const std::string range = describe_range(param);
  return range.empty() ? param.accepts() : range;
}

}  // namespace

std::string parameter_page() {
  std::string page(kIntroduction);
  std::string_view group;
  for (const ParamSpec& param : param_table()) {
    if (param.group != group) {
      page += "\n## " + std::string(param.group) +
              "\n\n| Name | Takes | Default | Meaning |\n| --- | --- | --- | --- |\n";
    }
    group = param.group;
    page += "| `" + std::string(param.name) + (param.animatable() ? "` * | " : "` | ") +
            markdown_range(param) + " | " + describe_default(param) + " | " +
            std::string(param.help) + " |\n";
  }
  return page;
}

}  // namespace hazegen::cli
