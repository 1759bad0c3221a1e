#include "sweep/axis.h"

#include <algorithm>
#include <iterator>

#include "hazegen/error.h"
#include "hazegen/quantity.h"
#include "hazegen/settings.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

std::vector<std::string> split_values(std::string_view text) {
  std::vector<std::string> values(1);
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text.starts_with(',')) {
      values.emplace_back();
      continue;
    }
    if (text.starts_with("\\,")) text.remove_prefix(1);
    values.back() += text.front();
  }
  return values;
}

// Rates and colours stay as typed, since "29.97" and "#ccb266" are shorter than what they mean.
std::string shortest_form(const ParamSpec& param, std::string_view text) {
  if (SweepRange::is_meant(param, text)) {
    throw UsageError("--vary takes either values or one range, not " + quote(text) +
                     " in a list; in keyframes, write each comma as \\," +
                     SweepRange::timecode_advice(param, text));
  }
  if (param.type == ParamType::kColour && parse_number(text) && !parse_colour(text)) {
    throw UsageError("--vary " + std::string(param.name) +
                     " takes colours as #RRGGBB or R\\,G\\,B, not " + quote(text));
  }
  Settings settings;
  settings.set(param.name, text);
  if (param.type == ParamType::kColour) return std::string(text);
  if (param.type != ParamType::kRate) return settings.get(param.name);
  const std::optional<Quantity> rate = parse_quantity(param, text);
  return rate && std::ranges::count(text, '/') == 0 ? format_quantity(*rate) : std::string(text);
}

}  // namespace

SweepAxis::SweepAxis(std::string_view text, SweepMode mode, const FileFinder& find_files) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos || trim(text.substr(equals + 1)).empty()) {
    throw UsageError("--vary takes NAME=A,B,C or NAME=FROM:TO:COUNT, not " + quote(text));
  }
  const std::string_view name = trim(text.substr(0, equals));
  if (name != "preset") param_ = &find_param(name);
  const std::string_view values = text.substr(equals + 1);
  if (param_ && SweepRange::is_meant(*param_, values)) {
    range_.emplace(*param_, values, mode);
  } else {
    read_list(values, find_files);
  }
}

void SweepAxis::read_list(std::string_view text, const FileFinder& find_files) {
  for (const std::string& typed : split_values(text)) {
    const std::string value(trim(typed));
    if (takes_files() && find_files) {
      std::ranges::move(find_files(value), std::back_inserter(listed_));
    } else {
      listed_.push_back(param_ ? shortest_form(*param_, value) : value);
    }
  }
  // A script that joins names often leaves one, and an empty input would draw the desert.
  if (listed_.back().empty()) {
    throw UsageError("--vary " + std::string(name()) +
                     " ends in a comma; an empty value goes first");
  }
}

}  // namespace hazegen
