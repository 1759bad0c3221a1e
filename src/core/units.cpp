#include "hazegen/units.h"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>

#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

constexpr std::pair<std::string_view, Size> kNamedSizes[] = {
    {"240p", {426, 240}},    {"360p", {640, 360}},    {"480p", {854, 480}},
    {"540p", {960, 540}},    {"720p", {1280, 720}},   {"1080p", {1920, 1080}},
    {"1440p", {2560, 1440}}, {"2160p", {3840, 2160}}, {"4320p", {7680, 4320}},
    {"4k", {3840, 2160}},    {"uhd", {3840, 2160}},   {"8k", {7680, 4320}},
};

/// Trimmed and in lower case.
std::string without_suffix(std::string_view text, std::string_view suffix) {
  std::string lower = to_lower(trim(text));
  if (lower.ends_with(suffix)) lower.resize(lower.size() - suffix.size());
  return lower;
}

std::optional<std::array<int, 2>> parse_positive_pair(std::string_view text, char separator) {
  const auto pieces = split(text, separator);
  if (pieces.size() != 2) return {};
  const auto first = parse_whole_number(pieces[0], 1, std::numeric_limits<int>::max());
  const auto second = parse_whole_number(pieces[1], 1, std::numeric_limits<int>::max());
  if (!first || !second) return {};
  return std::array{static_cast<int>(*first), static_cast<int>(*second)};
}

std::optional<std::array<int, 2>> parse_decimal_rate(std::string_view text) {
  const std::optional<double> fps = parse_number(text);
  if (!fps || *fps < kMinFps || *fps > kMaxFps) return {};
  for (const int nominal : {24, 30, 48, 60, 120, 240}) {
    if (std::abs(*fps - nominal / 1.001) < 0.005) return std::array{nominal * 1000, 1001};
  }
  constexpr int kMillion = 1'000'000;
  return std::array{static_cast<int>(std::lround(*fps * kMillion)), kMillion};
}

std::optional<Colour> parse_hex_colour(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  unsigned code = 0;
  const char* const end = text.data() + text.size();
  if (text.size() != 6 || std::from_chars(text.data(), end, code, 16).ptr != end) return {};
  return Colour{(code >> 16) / 255.0, (code >> 8 & 0xff) / 255.0, (code & 0xff) / 255.0};
}

}  // namespace

std::int64_t Rate::first_frame_from(double seconds) const {
  return static_cast<std::int64_t>(std::ceil(seconds * per_second() - kSlackInFrames));
}

bool within_limits(Size size) {
  return size.width >= 1 && size.width <= kMaxSide && size.height >= 1 && size.height <= kMaxSide &&
         size.area() <= kMaxPixels;
}

std::optional<Size> parse_size(std::string_view text) {
  std::string typed = without_suffix(text, "px");
  for (const auto& [name, size] : kNamedSizes) {
    if (typed == name) return size;
  }
  constexpr std::string_view kTimes = "\u00d7";
  if (const size_t at = typed.find(kTimes); at != std::string::npos) {
    typed.replace(at, kTimes.size(), "x");
  }
  const auto sides = parse_positive_pair(typed, 'x');
  if (!sides) return {};
  const Size size{(*sides)[0], (*sides)[1]};
  return within_limits(size) ? std::optional(size) : std::nullopt;
}

std::optional<Rate> parse_rate(std::string_view text) {
  const std::string typed = without_suffix(text, "fps");
  const bool is_fraction = typed.find('/') != std::string::npos;
  const auto terms = is_fraction ? parse_positive_pair(typed, '/') : parse_decimal_rate(typed);
  if (!terms) return {};
  const auto [frames, seconds] = *terms;
  const int common = std::gcd(frames, seconds);
  const Rate rate{frames / common, seconds / common};
  if (rate.per_second() < kMinFps || rate.per_second() > kMaxFps) return {};
  return rate;
}

std::optional<Colour> parse_colour(std::string_view text) {
  const auto pieces = split(text, ',');
  if (pieces.size() == 1) return parse_hex_colour(pieces[0]);
  if (pieces.size() != 3) return {};
  std::array<double, 3> channels{};
  for (size_t i = 0; i < channels.size(); ++i) {
    const std::optional<double> value = parse_number(pieces[i]);
    if (!value || *value < 0 || *value > 1) return {};
    channels[i] = *value;
  }
  return Colour{channels[0], channels[1], channels[2]};
}

std::string format_size(Size size) {
  return std::to_string(size.width) + "x" + std::to_string(size.height);
}

std::string format_rate(Rate rate) {
  const std::string frames = std::to_string(rate.numerator);
  return rate.denominator == 1 ? frames : frames + "/" + std::to_string(rate.denominator);
}

std::string format_colour(Colour colour) {
  return format_number(colour.r) + "," + format_number(colour.g) + "," + format_number(colour.b);
}

}  // namespace hazegen
