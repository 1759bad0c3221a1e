// What the page may change, and how that joins the rest of the command line.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cli/json.h"
#include "cli/request.h"

namespace hazegen::cli::preview {

/// False for whatever names a file, or goes to the encoder.
bool page_may_set(const ParamSpec& param);

struct Look {
  Settings settings;
  /// Renders the same clip from a shell.
  std::string command;
  /// Those settings once for each plume, with its own values in place of the shared ones.
  std::vector<Settings> plumes;
};

/// The page holds its choices as {"presets": [NAME...], "values": {NAME: TEXT...}}, where the
/// presets are built in. All the other flags stay as they were typed.
class LookMaker {
 public:
  LookMaker(const Arguments& arguments, const Request& request);

  /// The choices that the command line made.
  const Json& first_choices() const { return first_choices_; }

  /// Throws UsageError.
  Look make(const Json& choices) const;

 private:
  using Flags = std::vector<std::pair<std::string, std::string>>;

  Flags flags_of(const Json& choices) const;
  Settings settings_with(const Flags& flags) const;

  Settings fixed_;
  Json first_choices_;
  std::string command_start_;
  std::string command_end_;
};

}  // namespace hazegen::cli::preview
