#include "hazegen/settings.h"

#include <array>
#include <charconv>
#include <cmath>
#include <mutex>
#include <optional>

#include "config/layers.h"
#include "config/preset_toml.h"
#include "core/timeline.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen {

std::int64_t count_frames(const ClipParams& clip, Rate rate) {
  const double end = clip.start + clip.duration.value_or(kDefaultDuration);
  const std::int64_t frames = rate.first_frame_from(end) - rate.first_frame_from(clip.start);
  if (frames > 0) return frames;
  throw UsageError("no frame at --fps " + format_rate(rate) +
                   " falls between --start and the end of --duration");
}

/// Copies of the settings share one of these. What follows from the layers is worked out when it is
/// first asked for, so that a run of `set` calls resolves nothing.
struct Settings::State {
  explicit State(Layers from) : layers(std::move(from)) {}

  const Timeline& timeline() const {
    std::call_once(resolved, [&] { resolved_timeline.emplace(layers.resolve()); });
    return *resolved_timeline;
  }

  Layers layers;
  mutable std::once_flag resolved;
  mutable std::optional<Timeline> resolved_timeline;
  mutable std::once_flag adapted;
  mutable std::optional<Settings> for_image;
};

Settings::Settings() : state_(std::make_shared<const State>(Layers())) {}

Settings& Settings::add_preset(const std::string& name_or_file) {
  Layers layers = state_->layers;
  layers.add_preset(name_or_file);
  state_ = std::make_shared<const State>(std::move(layers));
  return *this;
}

Settings& Settings::set(std::string_view name, std::string_view value) {
  Layers layers = state_->layers;
  layers.set(name, value);
  state_ = std::make_shared<const State>(std::move(layers));
  return *this;
}

Settings& Settings::set(std::string_view name, double value) {
  return set(name, format_number(value));
}

Settings& Settings::set_float(std::string_view name, float value) {
  std::array<char, 32> text{};
  char* const end = std::to_chars(text.data(), text.data() + text.size(), value).ptr;
  return set(name, std::string_view(text.data(), end));
}

std::string Settings::get(std::string_view name) const {
  return state_->timeline().look().get(find_param(name));
}

const Params& Settings::params() const { return state_->timeline().look().params(); }

bool Settings::has_keyframes() const { return state_->timeline().has_keyframes(); }

Settings Settings::for_image() const {
  // Any input picks the base layer; "-" names no file.
  std::call_once(state_->adapted, [&] { state_->for_image.emplace(*this).set("input", "-"); });
  return *state_->for_image;
}

Moment Settings::at(double time) const {
  const ClipParams& clip = params().clip;
  const Rate rate = clip.fps.value_or(kDefaultRate);
  return at(time, clip.loop ? rate.time_of(count_frames(clip, rate)) : 0);
}

Moment Settings::at(double time, double loop_period) const {
  for (const double seconds : {time, loop_period}) {
    if (std::isnan(seconds) || seconds < 0 || seconds > kMaxTime + 1) {
      throw UsageError("a frame's time is from 0 to " + format_number(kMaxTime) + ", not " +
                       format_number(seconds));
    }
  }
  return state_->timeline().at(time, loop_period);
}

std::string Settings::to_preset(const std::filesystem::path& folder) const {
  validate(params());
  return format_preset(state_->timeline().look(), folder);
}

std::vector<std::string> Settings::preset_files() const { return state_->layers.preset_files(); }

}  // namespace hazegen
