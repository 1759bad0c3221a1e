#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/keyframes.h"
#include "hazegen/param_spec.h"

namespace hazegen {

/// Parameters and their keyframes: everything that decides a clip's frames. Every value in it has
/// passed the table's checks.
class Look {
 public:
  /// Sets a value or keyframes from text, replacing either. Throws UsageError.
  void set(const ParamSpec& param, std::string_view text);
  void set(std::string_view name, std::string_view text) { set(find_param(name), text); }

  /// Text that `set` takes back.
  std::string get(const ParamSpec& param) const;

  /// An animated parameter has its first keyframe's value here.
  const Params& params() const { return params_; }
  std::span<const Track> tracks() const { return tracks_; }
  /// The parameter's keyframes, or null.
  const Track* track(const ParamSpec& param) const;

  /// This look with its lengths in pixels converted, which until then have stand-ins. `get` still
  /// gives pixels. Throws UsageError.
  Look for_frame(Size frame) const;
  bool is_in_pixels(const ParamSpec& param) const;
  /// Null if no length is in pixels, here or in a plume.
  const ParamSpec* first_in_pixels() const;

  /// This look with the values of one entry of --plume, and no list of its own.
  Look for_plume(std::string_view entry) const;

 private:
  void assign(const ParamSpec& param, std::string_view text);

  Params params_;
  std::vector<Track> tracks_;
  std::optional<Size> frame_;
  /// The text of each value that has pixels in it.
  std::map<const ParamSpec*, std::string> in_pixels_;
};

}  // namespace hazegen
