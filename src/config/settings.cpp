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

/// Copies of the settings share one of these. What follows from the layers is worked out when it is
/// first asked for, so that a run of `set` calls resolves nothing.
struct Settings::State {
  State(Layers from, std::optional<Size> frame_size) : layers(std::move(from)), frame(frame_size) {}

  /// A length that is out of range in the frame is refused at once, as any other value is.
  std::shared_ptr<const State> with(Layers other) const {
    auto state = std::make_shared<const State>(std::move(other), frame);
    if (frame) state->timeline();
    return state;
  }

  const Timeline& timeline() const {
    std::call_once(resolved, [&] {
      Look look = layers.resolve();
      pixel_length = look.first_in_pixels();
      resolved_timeline.emplace(frame ? look.for_frame(*frame) : std::move(look));
    });
    return *resolved_timeline;
  }

  /// The first parameter that is in pixels, or null.
  const ParamSpec* in_pixels() const {
    timeline();
    return pixel_length;
  }

  Layers layers;
  std::optional<Size> frame;
  mutable const ParamSpec* pixel_length = nullptr;
  mutable std::once_flag resolved;
  mutable std::optional<Timeline> resolved_timeline;
  mutable std::once_flag adapted;
  mutable std::optional<Settings> for_image;
  mutable std::mutex framed_mutex;
  mutable std::shared_ptr<const State> framed;  ///< For the last size that was asked for.
};

Settings::Settings() : state_(std::make_shared<const State>(Layers(), std::nullopt)) {}

Settings& Settings::add_preset(const std::string& name_or_file) {
  Layers layers = state_->layers;
  layers.add_preset(name_or_file);
  state_ = state_->with(std::move(layers));
  return *this;
}

Settings& Settings::set(std::string_view name, std::string_view value) {
  Layers layers = state_->layers;
  layers.set(name, value);
  state_ = state_->with(std::move(layers));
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

bool Settings::has_keyframes(std::string_view name) const {
  return state_->timeline().look().track(find_param(name)) != nullptr;
}

Settings Settings::for_image() const {
  // Any input picks the base layer; "-" names no file.
  std::call_once(state_->adapted, [&] { state_->for_image.emplace(*this).set("input", "-"); });
  return *state_->for_image;
}

Settings Settings::for_frame(Size size) const {
  if (!state_->in_pixels() || state_->frame == size) return *this;
  check_frame_size(size);
  const std::scoped_lock lock(state_->framed_mutex);
  if (!state_->framed || state_->framed->frame != size) {
    state_->framed = State({}, size).with(state_->layers);
  }
  Settings settings = *this;
  settings.state_ = state_->framed;
  return settings;
}

bool Settings::needs_frame_size() const { return !state_->frame && state_->in_pixels() != nullptr; }

Moment Settings::at(double time) const {
  const ClipParams& clip = params().clip;
  const Rate rate = clip.fps.value_or(kDefaultRate);
  return at(time, clip.loop ? rate.time_of(count_frames(clip, rate)) : 0);
}

Moment Settings::at(double time, double loop_period) const {
  for (const double seconds : {time, loop_period}) {
    if (std::isnan(seconds) || seconds < 0 || seconds > kMaxTime + 1) {
      throw UsageError("a frame's time is from 0 to " + format_number(kMaxTime) + " s, not " +
                       format_number(seconds));
    }
  }
  if (needs_frame_size()) {
    throw UsageError(std::string(state_->in_pixels()->name) +
                     " is in pixels, so Settings::for_frame must give the frame's size first");
  }
  return state_->timeline().at(time, loop_period);
}

std::string Settings::to_preset(const std::filesystem::path& folder) const {
  validate(params());
  return format_preset(state_->timeline().look(), folder);
}

std::vector<std::string> Settings::preset_files() const { return state_->layers.preset_files(); }

}  // namespace hazegen
