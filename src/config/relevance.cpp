#include "hazegen/relevance.h"

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "core/plume_list.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

using Names = std::initializer_list<std::string_view>;

bool is_among(std::string_view name, Names names) { return std::ranges::count(names, name) > 0; }

/// Questions about a look. They go by each value's text, in which keyframes are never "0".
class LookFacts {
 public:
  explicit LookFacts(const Settings& settings) : settings_(settings) {}

  std::string value(std::string_view name) const { return settings_.get(name); }
  bool is(std::string_view name, Names values) const { return is_among(value(name), values); }
  bool has(std::string_view name) const { return !is(name, {"", "0", "none"}); }

  bool draws(Names scenes) const { return !has_file("input") && is("scene", scenes); }
  bool has_file(std::string_view name) const { return !value(name).empty(); }
  bool has_plumes() const { return is("haze", {"plume"}) || has("plume"); }
  /// Whether a field is drawn that --strength and --direction apply to.
  bool has_shimmer() const { return !is("haze", {"none", "plume", "atmosphere"}); }
  bool has_moving_air() const { return has("haze") || has_plumes() || has("mirage"); }

  /// Whether some plume takes this value from the look, for want of its own.
  bool plumes_inherit(const ParamSpec& param) const {
    const std::vector<std::string>& entries = settings_.params().plume.list;
    return entries.empty() ? is("haze", {"plume"})
                           : std::ranges::any_of(entries, [&](const std::string& entry) {
                               return own_value(entry, param).empty();
                             });
  }

  bool has_tinted_plume() const {
    const ParamSpec& tint = find_param("plume-tint");
    return (plumes_inherit(tint) && has(tint.name)) ||
           std::ranges::any_of(settings_.params().plume.list, [&](const std::string& entry) {
             return !is_among(own_value(entry, tint), {"", "0"});
           });
  }

 private:
  static std::string_view own_value(std::string_view entry, const ParamSpec& param) {
    std::string_view value;
    for (const auto& [each, text] : plume_values(entry)) {
      if (each == &param) value = text;
    }
    return value;
  }

  const Settings& settings_;
};

/// Checks what one parameter needs, and keeps the reason of the first need that is not met.
class Needs {
 public:
  Needs(const ParamSpec& param, const Settings& settings) : param_(param), look_(settings) {
    check_source();
    check_scene();
    check_field();
    check_plumes();
    check_mask();
    check_optics();
    check_atmosphere();
  }

  const std::string& unmet() const { return unmet_; }

 private:
  bool named(Names names) const { return is_among(param_.name, names); }
  bool in_group(Names groups) const { return is_among(param_.group, groups); }

  void need(bool is_met, const std::string& reason) {
    if (!is_met && unmet_.empty()) unmet_ = reason;
  }
  /// The reason is the present value of another parameter: "--haze is voronoi".
  void need_other(bool is_met, const std::string& other) {
    need(is_met, "--" + other + " is " + look_.value(other));
  }
  void need_on(const std::string& other) { need_other(look_.has(other), other); }
  void need_file(const std::string& other) {
    need(look_.has_file(other), "there is no --" + other);
  }
  void need_scene(Names scenes) {
    need(!look_.has_file("input"), "--input takes the place of the scene");
    need_other(look_.draws(scenes), "scene");
  }

  void check_source() {
    if (named({"layer", "crop", "crop-x", "crop-y"})) need_file("input");
    if (named({"crop-x", "crop-y"})) need(!look_.is("crop", {kAutomatic}), "there is no --crop");
    if (named({"depth-invert", "depth-near", "depth-far"})) need_file("depth");
    if (in_group({"Overlay"}) && !named({"overlay"})) need_file("overlay");
  }

  void check_scene() {
    // Any scene will do, so long as no input takes its place.
    if (named({"scene"})) need_scene({look_.value("scene")});
    if (in_group({"Camera"}) || named({"sun-size", "sky-middle", "road", "terrain", "plants",
                                       "dust", "overlay-distance"})) {
      need_scene({"desert"});
    }
    if (in_group({"Classic"}) || named({"sun-round"})) need_scene({"classic"});
    if (in_group({"Sky", "Weather", "Land"})) need_scene({"desert", "classic"});
    if (named({"cloud-colour"})) need_on("cloud-opacity");
    if (look_.draws({"desert"})) {
      if (named({"road-colour", "marking-colour"})) need_on("road");
      if (named({"cactus-colour"})) need_on("plants");
    }

    const bool has_landscape = look_.draws({"desert", "classic"});
    if (named({"seed", "speed"})) need_other(has_landscape || look_.has_moving_air(), "haze");
    if (named({"horizon"})) {
      need(has_landscape || look_.has("mirage") || look_.is("mask", {"horizon", "distance"}),
           "there is no landscape, no --mirage, and no --mask horizon or distance");
    }
    if (named({"fov"})) need_other(look_.draws({"desert"}) || look_.has("mirage"), "mirage");
  }

  void check_field() {
    const auto need_field = [&](Names fields, bool otherwise = false) {
      need_other(otherwise || look_.is("haze", fields), "haze");
    };
    if (in_group({"Sine"})) need_field({"sine"});
    if (in_group({"Voronoi"})) need_field({"voronoi"});
    if (in_group({"Fbm"}) || named({"shimmer"})) need_field({"fbm"});
    if (named({"fbm-cross-scale-x", "fbm-cross-scale-y"})) need_on("fbm-cross");
    if (named({"wave-frequency", "wave-speed"}) &&
        !(look_.draws({"classic"}) && look_.has("shimmer"))) {
      need_on("wave");
    }
    if (named({"tile"})) {
      // It also wraps the edges, which a blur reads.
      need_other(look_.has_shimmer() || (!look_.has("haze") && look_.has("blur")), "haze");
      need(!look_.has("plume"), "a --plume cannot repeat");
    }
    if (named({"inner-scale", "outer-scale", "rise"})) need_field({"turbulence"});
    // The mirage's pools boil, and drift with the wind.
    if (named({"boil-time"})) need_field({"turbulence", "atmosphere"}, look_.has("mirage"));
    if (named({"wind"})) need_shared(look_.is("haze", {"turbulence"}) || look_.has("mirage"));
    if (named({"scale", "stretch"})) need_shared(look_.is("haze", {"turbulence"}));
    if (named({"direction"})) need_shared(look_.has_shimmer());
    // The blur fades out with the last of the strength.
    if (named({"strength"})) need_shared(look_.has_shimmer() || look_.has("blur"));

    const bool has_rays = look_.has("haze") || look_.has_plumes();
    if (named({"diffusion"})) need_other(has_rays, "haze");
    if (named({"shutter"})) {
      need_other(has_rays || (look_.draws({"desert"}) && look_.has("drive")), "haze");
    }
  }

  /// For a value that plumes take from the look.
  void need_shared(bool acts_without_plumes) {
    if (acts_without_plumes) return;
    need_other(look_.has_plumes(), "haze");
    need(look_.plumes_inherit(param_), "each --plume has its own");
  }

  void check_plumes() {
    if (named({"tint-colour"})) {
      need_other(look_.has_plumes(), "haze");
      need(look_.has_tinted_plume(), "no plume has a --plume-tint");
    } else if (in_group({"Plume"}) && !named({"plume"})) {
      need_shared(false);
    }
  }

  void check_mask() {
    if (in_group({"Anchor", "Mask"}) || named({"mask-image", "holdout", "depth"})) {
      need_other(has_optics() || look_.draws({"classic"}), "haze");
    }
    if (!in_group({"Mask"}) || named({"mask", "mask-invert"})) return;
    need(look_.has("mask"), "there is no --mask");
    if (named({"mask-x", "mask-stretch", "mask-angle"})) {
      need_other(look_.is("mask", {"circle"}), "mask");
    }
    if (named({"band-above", "band-below"})) {
      need_other(look_.is("mask", {"horizon", "distance"}), "mask");
    }
  }

  bool has_optics() const { return look_.has_moving_air() || look_.has("blur"); }

  void check_optics() {
    if (named({"blur-taps", "blur-shape"})) need_on("blur");
    if (named({"blur-taps"})) need_other(look_.is("blur-shape", {"horizontal"}), "blur-shape");
    if (named({"mirage-pools", "mirage-opacity"})) need_on("mirage");
    if (named({"dispersion"})) need_other(look_.has_moving_air(), "haze");
    if (named({"filter", "edge"})) need_other(has_optics(), "haze");
  }

  void check_atmosphere() {
    if (in_group({"Atmosphere"})) need_other(look_.is("haze", {"atmosphere"}), "haze");
    if (named({"cn2"})) need(look_.is("r0", {kAutomatic}), "--r0 takes its place");
  }

  const ParamSpec& param_;
  LookFacts look_;
  std::string unmet_;
};

}  // namespace

std::string why_inactive(const ParamSpec& param, const Settings& settings) {
  return Needs(param, settings).unmet();
}

std::span<const ParamSpec* const> main_params() {
  static const std::vector<const ParamSpec*> params = [] {
    std::vector<const ParamSpec*> found;
    for (const std::string_view name :
         {"input",   "scene",       "size", "fps",     "start",  "duration",  "loop",
          "haze",    "strength",    "cn2",  "scale",   "speed",  "direction", "plume-x",
          "plume-y", "plume-width", "mask", "horizon", "mirage", "blur",      "seed"}) {
      found.push_back(&find_param(name));
    }
    return found;
  }();
  return params;
}

bool is_main(const ParamSpec& param) { return std::ranges::count(main_params(), &param) > 0; }

}  // namespace hazegen
