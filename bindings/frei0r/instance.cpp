#include "bindings/frei0r/instance.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <utility>

#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen::frei0r {
namespace {

/// The engine opens no files, and would draw as if a matte had not been asked for.
void refuse_files(const Settings& settings) {
  for (const ParamSpec& param : param_table()) {
    if (param.type != ParamType::kPath || param.name == "input") continue;
    if (settings.get(param.name).empty()) continue;
    throw UsageError("the plug-in reads no pictures, so its preset cannot set " +
                     quote(param.name));
  }
}

/// ffmpeg and GStreamer scale their marks for no timestamp, -2⁶³ and 2⁶⁴ - 1, like any other. And
/// ffmpeg 5.1 loses the timestamp of each frame that it realigns, as at a width of 720.
bool is_a_time(double host_time) {
  constexpr double kEarliest = -1e12;
  constexpr double kGstreamersNone = 0x1p64 / 1e9;
  return std::isfinite(host_time) && host_time > kEarliest && host_time != kGstreamersNone;
}

double adjusted(const Control& control, double host_value, const Params& preset) {
  const ParamSpec& param = find_param(control.name);
  const double base = parse_number(param.format(preset)).value_or(0);
  const double amount = control.amount(host_value);
  double value = control.is_factor() ? base * amount : base + amount;
  if (param.type == ParamType::kInteger) value = std::round(value);
  if (param.unit == "degrees") value = std::fmod(value, 360);
  return std::clamp(value, param.min, param.max);
}

}  // namespace

void report(const std::exception& error) noexcept {
  std::fprintf(stderr, "hazegen: frames pass unchanged: %s\n", error.what());
}

Instance::Instance(Size size) : size_(size) {
  for (size_t i = 0; i < kControls.size(); ++i) {
    numbers_[i] = kControls[i].neutral();
    if (kControls[i].role == Role::kPreset) texts_[i] = kDefaultPreset;
  }
}

void Instance::set_number(size_t control, double value) {
  numbers_[control] = std::isfinite(value) ? value : kControls[control].neutral();
}

void Instance::set_text(size_t control, std::string_view text) {
  if (texts_[control] == text) return;
  texts_[control] = text;
  presets_.reset();
  Settings settings;
  for (const std::string& each : texts_) {
    const std::string name(trim(each));
    if (!name.empty() && to_lower(name) != kDefaultPreset) settings.add_preset(expand_home(name));
  }
  settings = settings.for_image().for_frame(size_);
  refuse_files(settings);
  presets_ = settings;
}

double Instance::count_untimed_frame() {
  if (untimed_frames_ == 0) {
    std::fprintf(stderr, "hazegen: the host gave no time, so frames are counted at %s a second\n",
                 format_rate(kDefaultRate).c_str());
  }
  return kDefaultRate.time_of(untimed_frames_++);
}

double Instance::seconds_at(double host_time) {
  const bool is_timed = is_a_time(host_time);
  double seconds = is_timed ? host_time : count_untimed_frame();
  for (size_t i = 0; i < kControls.size(); ++i) {
    const Control& control = kControls[i];
    if (control.role == Role::kMilliseconds && numbers_[i] >= 0.5 && is_timed) seconds /= 1000;
    if (control.role == Role::kSpeed) seconds *= control.amount(numbers_[i]);
    if (control.role == Role::kPhase) seconds += control.amount(numbers_[i]);
  }
  // Live sources have timestamps that are negative, or count from 1970. The haze still moves.
  if (!std::isfinite(seconds)) return 0;
  return std::fmod(seconds, kMaxStart) + (seconds < 0 ? kMaxStart : 0);
}

Moment Instance::moment_at(const Settings& presets, double seconds) const {
  const Params preset = presets.at(seconds).params;
  Settings settings = presets;
  for (size_t i = 0; i < kControls.size(); ++i) {
    const Control& control = kControls[i];
    const bool is_parameter = control.role == Role::kMultiply || control.role == Role::kAdd;
    if (!is_parameter || numbers_[i] == control.neutral()) continue;
    settings.set(control.name, adjusted(control, numbers_[i], preset));
  }
  return settings.at(seconds);
}

void Instance::draw_haze(const Moment& moment, const ConstImageView& in, const ImageView& out) {
  planes_.resize(size_.area() * kRgba8.planes());
  const auto planes = ImageView::planar(planes_.data(), size_, kRgba8);
  copy_image(in, planes);
  // Most footage is opaque, and is drawn much faster without its alpha.
  const std::span alpha = std::span(planes_).last(size_.area());
  const bool is_opaque = std::accumulate(alpha.begin(), alpha.end(), 0xff, std::bit_and()) == 0xff;
  const auto image = is_opaque ? ImageView::planar(planes_.data(), size_, kRgb8) : planes;
  engine_.draw(moment, {.image = image}, {.frame = image});
  copy_image(planes, out);
}

void Instance::draw(double host_time, const void* in, void* out,
                    std::ptrdiff_t row_stride) noexcept {
  const std::scoped_lock lock(drawing_);
  try {
    if (presets_) {
      draw_haze(moment_at(*presets_, seconds_at(host_time)),
                ConstImageView::interleaved(in, size_, kRgba8, row_stride),
                ImageView::interleaved(out, size_, kRgba8, row_stride));
      is_failing_ = false;
      return;
    }
  } catch (const std::exception& error) {
    if (!std::exchange(is_failing_, true)) report(error);
  }
  std::memmove(out, in, static_cast<size_t>(row_stride * size_.height));
}

}  // namespace hazegen::frei0r
