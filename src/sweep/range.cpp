#include "sweep/range.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include "hazegen/error.h"
#include "hazegen/limits.h"
#include "hazegen/quantity.h"
#include "hazegen/settings.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

// The power of ten that brings seven digits of `magnitude` before the point.
double seven_digit_scale(double magnitude) {
  constexpr double kExactPowers = 22;
  return std::pow(10, std::clamp(6 - std::floor(std::log10(magnitude) + 1e-9), 0.0, kExactPowers));
}

double to_seven_digits(double number) {
  std::array<char, 32> text{};
  const auto written =
      std::to_chars(text.begin(), text.end(), number, std::chars_format::scientific, 6);
  std::from_chars(text.data(), written.ptr, number);
  return number;
}

/// 0 is the same in any unit.
bool are_alike(Quantity a, Quantity b) {
  return a.in_pixels == b.in_pixels || (a.in_pixels ? b : a).value == 0;
}

}  // namespace

bool SweepRange::is_meant(const ParamSpec& param, std::string_view text) {
  using enum ParamType;
  return (param.type == kNumber || param.type == kInteger || param.type == kRate) &&
         std::ranges::count(text, ':') > 0 && std::ranges::count(text, ',') == 0;
}

std::string SweepRange::timecode_advice(const ParamSpec& param, std::string_view text) {
  if (param.unit != "s" || !is_timecode(text)) return {};
  return "; in --vary a colon makes a range, so write a time such as 1:30 as 1m30s";
}

SweepRange::SweepRange(const ParamSpec& param, std::string_view text, SweepMode mode)
    : is_whole_(param.type == ParamType::kInteger) {
  const auto refuse = [&](const std::string& cause) {
    throw UsageError("--vary " + std::string(param.name) + " takes " + cause + ", not " +
                     quote(text) + timecode_advice(param, text));
  };
  std::vector<std::string_view> pieces = split(text, ':');
  is_log_ = pieces.size() > 2 && to_lower(trim(pieces.back())) == "log";
  if (is_log_) pieces.pop_back();
  Settings().set(param.name, pieces[0]);
  Settings().set(param.name, pieces[1]);
  const std::optional<Quantity> from = parse_quantity(param, pieces[0]);
  const std::optional<Quantity> to = parse_quantity(param, pieces[1]);
  const double count =
      pieces.size() == 3 ? parse_whole_number(pieces[2], 1, kMaxJobs).value_or(0) : 0;
  const bool needs_count =
      pieces.size() > 2 || (mode == SweepMode::kGrid && (!is_whole_ || is_log_));
  if (!from || !to || (needs_count && count == 0)) {
    refuse("a range as FROM:TO:COUNT or FROM:TO:COUNT:log, with a count from 1 to " +
           std::to_string(kMaxJobs));
  }
  const Quantity first = from.value();
  const Quantity last = to.value();
  if (!are_alike(first, last)) refuse("both ends in pixels, or neither");
  from_ = first.value;
  to_ = last.value;
  in_pixels_ = first.in_pixels || last.in_pixels;
  if (is_log_ && (from_ <= 0 || to_ <= 0)) refuse("a log range whose ends are above 0");

  const bool is_counted = count > 0 && mode == SweepMode::kGrid;
  if (is_log_ && (is_counted || !is_whole_)) {
    divide_by_ratio(count - 1, is_counted);
  } else {
    divide_evenly(count - 1, is_counted);
  }
  if (is_whole_ && step_ != std::round(step_)) {
    refuse("steps that are whole numbers, where these are " + format_number(step_));
  }
  if (is_log_ && is_whole_ && is_counted && has_repeats()) {
    refuse("a count that gives no whole number twice");
  }
}

bool SweepRange::has_repeats() const {
  for (std::uint64_t i = 1; i < size_; ++i) {
    if (number(i) == number(i - 1)) return true;
  }
  return false;
}

void SweepRange::divide_evenly(double steps, bool is_counted) {
  const double span = std::abs(to_ - from_);
  if (is_counted) {
    if (!is_whole_ && steps > 0) rounding_ = seven_digit_scale(span / steps);
  } else {
    if (!is_whole_) rounding_ = seven_digit_scale(span);
    steps = std::round(span * rounding_);
  }
  size_ = static_cast<std::uint64_t>(steps) + 1;
  step_ = steps > 0 ? (to_ - from_) / steps : 0;
}

void SweepRange::divide_by_ratio(double steps, bool is_counted) {
  constexpr double kFinestRatio = 2e-6;  // Each step changes the seventh digit.
  if (!is_counted) steps = std::floor(std::abs(std::log(to_) - std::log(from_)) / kFinestRatio);
  size_ = static_cast<std::uint64_t>(steps) + 1;
}

double SweepRange::number(std::uint64_t index) const {
  if (index == 0) return from_;
  if (index == size_ - 1) return to_;
  const auto place = static_cast<double>(index);
  double rounded = 0;
  if (is_log_ && step_ == 0) {
    const double exact =
        std::exp(std::lerp(std::log(from_), std::log(to_), place / static_cast<double>(size_ - 1)));
    rounded = is_whole_ ? std::round(exact) : to_seven_digits(exact);
  } else {
    rounded =
        std::round((from_ + step_ * place) * rounding_) / rounding_ + 0.0;  // Turns -0 into 0.
  }
  return std::clamp(rounded, std::min(from_, to_), std::max(from_, to_));
}

std::string SweepRange::value(std::uint64_t index) const {
  return format_quantity({number(index), in_pixels_});
}

std::uint64_t SweepRange::pick(std::uint64_t random) const {
  if (!is_log_ || !is_whole_) return random % size_;
  // Every whole number has an index, and stands for the stretch up to the next.
  const auto [low, high] = std::minmax(from_, to_);
  const double part = std::ldexp(static_cast<double>(random >> 11), -53);
  const double drawn = std::min(std::floor(low * std::pow((high + 1) / low, part)), high);
  return static_cast<std::uint64_t>(std::abs(drawn - from_));
}

}  // namespace hazegen
