#include "sweep/axis.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "hazegen/error.h"
#include "hazegen/limits.h"
#include "hazegen/settings.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

bool is_range(const ParamSpec& param, std::string_view text) {
  using enum ParamType;
  return (param.type == kNumber || param.type == kInteger || param.type == kRate) &&
         std::ranges::count(text, ':') > 0 && std::ranges::count(text, ',') == 0;
}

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
  if (is_range(param, text)) {
    throw UsageError("--vary takes either values or one range, not " + quote(text) +
                     " in a list; in keyframes, write each comma as \\,");
  }
  if (param.type == ParamType::kColour && parse_number(text) && !parse_colour(text)) {
    throw UsageError("--vary " + std::string(param.name) +
                     " takes colours as #RRGGBB or R\\,G\\,B, not " + quote(text));
  }
  Settings settings;
  settings.set(param.name, text);
  if (param.type == ParamType::kColour) return std::string(text);
  if (param.type != ParamType::kRate) return settings.get(param.name);
  const std::optional<double> rate = parse_number(text);
  return rate ? format_number(*rate) : std::string(text);
}

// The power of ten that brings seven digits of `magnitude` before the point.
double seven_digit_scale(double magnitude) {
  constexpr double kExactPowers = 22;
  return std::pow(10, std::clamp(6 - std::floor(std::log10(magnitude) + 1e-9), 0.0, kExactPowers));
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
  if (param_ && is_range(*param_, values)) {
    read_range(values, mode);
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
  size_ = listed_.size();
}

void SweepAxis::read_range(std::string_view text, SweepMode mode) {
  const std::string flag = "--vary " + std::string(name());
  const bool whole = param_->type == ParamType::kInteger;
  const std::vector<std::string_view> pieces = split(text, ':');
  Settings().set(param_->name, pieces[0]);
  Settings().set(param_->name, pieces[1]);
  const std::optional<double> from = parse_number(pieces[0]);
  const std::optional<double> to = parse_number(pieces[1]);
  const std::optional<double> count =
      pieces.size() == 3 ? parse_whole_number(pieces[2], 1, kMaxJobs) : std::nullopt;
  const bool needs_count = pieces.size() > 2 || (mode == SweepMode::kGrid && !whole);
  if (!from || !to || (needs_count && !count)) {
    throw UsageError(flag + " takes a range as FROM:TO:COUNT, with a count from 1 to " +
                     std::to_string(kMaxJobs) + ", not " + quote(text));
  }

  from_ = *from;
  to_ = *to;
  const double span = std::abs(to_ - from_);
  double steps = 0;
  if (count && mode == SweepMode::kGrid) {
    steps = *count - 1;
    if (!whole && steps > 0) rounding_ = seven_digit_scale(span / steps);
  } else {
    if (!whole) rounding_ = seven_digit_scale(span);
    steps = std::round(span * rounding_);
  }
  size_ = static_cast<std::uint64_t>(steps) + 1;
  step_ = steps > 0 ? (to_ - from_) / steps : 0;
  if (whole && step_ != std::round(step_)) {
    throw UsageError(flag + " takes whole numbers, but " + quote(text) + " has steps of " +
                     format_number(step_));
  }
}

std::string SweepAxis::value(std::uint64_t index) const {
  if (!listed_.empty()) return listed_[index];
  if (index == 0) return format_number(from_);
  if (index == size_ - 1) return format_number(to_);
  const double exact = from_ + step_ * static_cast<double>(index);
  const double rounded = std::round(exact * rounding_) / rounding_ + 0.0;  // Turns -0 into 0.
  return format_number(std::clamp(rounded, std::min(from_, to_), std::max(from_, to_)));
}

}  // namespace hazegen
