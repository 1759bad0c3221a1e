// The plug-in as a host sees it, loaded with dlopen.
#include <dlfcn.h>
#include <doctest/doctest.h>
#include <frei0r.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <thread>

#include "hazegen/engine.h"
#include "hazegen/text.h"
#include "tests/support/scratch.h"

namespace hazegen::test {
namespace {

constexpr const char* kPluginFile = HAZEGEN_BUILD_DIR "/frei0r-1/hazegen.so";
constexpr Size kFrameSize{88, 56};

using Pixels = std::vector<std::uint32_t>;
using NamedValues = std::vector<std::pair<std::string, std::string>>;

/// Every channel is noise, alpha too.
const Pixels& input_pixels() {
  static const Pixels pixels = [] {
    Pixels noise(kFrameSize.area());
    std::ranges::generate(noise, std::mt19937(1));
    return noise;
  }();
  return pixels;
}

Pixels engine_frame(const std::string& preset, const NamedValues& values, double time) {
  Settings settings;
  if (!preset.empty()) settings.add_preset(preset);
  for (const auto& [name, value] : values) settings.set(name, value);
  Pixels out(kFrameSize.area());
  Engine().draw(settings, time,
                {.image = ConstImageView::interleaved(input_pixels().data(), kFrameSize, kRgba8)},
                {.frame = ImageView::interleaved(out.data(), kFrameSize, kRgba8)});
  return out;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name.
#define ENTRY_POINT(name) reinterpret_cast<decltype(&name)>(dlsym(library_, #name))

/// Opens the library, and makes one instance.
class Host {
 public:
  Host() : library_(dlopen(kPluginFile, RTLD_NOW | RTLD_LOCAL)) {
    REQUIRE(library_ != nullptr);
    REQUIRE(ENTRY_POINT(f0r_init)() == 1);
    instance_ = ENTRY_POINT(f0r_construct)(kFrameSize.width, kFrameSize.height);
    REQUIRE(instance_ != nullptr);
  }
  /// In MLT's order.
  ~Host() {
    ENTRY_POINT(f0r_deinit)();
    ENTRY_POINT(f0r_destruct)(instance_);
    dlclose(library_);
  }
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  std::vector<f0r_param_info_t> controls() const {
    f0r_plugin_info_t plugin{};
    ENTRY_POINT(f0r_get_plugin_info)(&plugin);
    std::vector<f0r_param_info_t> all(plugin.num_params);
    for (int i = 0; i < plugin.num_params; ++i) ENTRY_POINT(f0r_get_param_info)(&all[i], i);
    return all;
  }

  template <class Value>
  Host& set(std::string_view name, Value value) {
    ENTRY_POINT(f0r_set_param_value)(instance_, static_cast<void*>(&value), index_of(name));
    return *this;
  }

  template <class Value>
  Value get(std::string_view name) const {
    Value value{};
    ENTRY_POINT(f0r_get_param_value)(instance_, static_cast<void*>(&value), index_of(name));
    return value;
  }

  Pixels frame(double time) const {
    Pixels out(kFrameSize.area());
    ENTRY_POINT(f0r_update)(instance_, time, input_pixels().data(), out.data());
    return out;
  }

 private:
  int index_of(std::string_view name) const {
    const std::vector<f0r_param_info_t> all = controls();
    return static_cast<int>(std::ranges::find(all, name, &f0r_param_info_t::name) - all.begin());
  }

  void* library_;
  f0r_instance_t instance_ = nullptr;
};

#undef ENTRY_POINT

TEST_CASE("the controls keep their order, types and defaults, which saved projects rely on") {
  const Host host;
  std::string listed;
  for (const f0r_param_info_t& control : host.controls()) {
    CHECK(std::string_view(control.explanation).size() > 10);
    listed += std::string(control.name) + '=';
    if (control.type == F0R_PARAM_STRING) {
      listed += std::string("'") + host.get<const char*>(control.name) + "' ";
    } else {
      const auto value = host.get<double>(control.name);
      const char* const answer = value == 0 ? "n" : "y";
      listed += (control.type == F0R_PARAM_BOOL ? answer : format_number(value)) + ' ';
    }
  }
  CHECK(listed ==
        "milliseconds=n preset='default' strength=0.1 speed=0.1 phase=0 scale=0.1 direction=0 "
        "anchor-x=0.5 anchor-y=0.5 anchor-scale=0.1 dispersion=0 mirage=0.1 seed=0 "
        "preset-file='' ");
}

TEST_CASE("a preset is exact, also when a host sets every control to its default") {
  Host host;
  CHECK(host.frame(1.5) == engine_frame("", {}, 1.5));
  for (const char* const preset : {"fire", "jet", "road", "dungeon"}) {
    CAPTURE(preset);
    host.set("preset", preset);
    for (const f0r_param_info_t& control : host.controls()) {
      if (control.type == F0R_PARAM_STRING) continue;
      host.set(control.name, host.get<double>(control.name));
    }
    CHECK(host.frame(1.5) == engine_frame(preset, {}, 1.5));
  }
  CHECK(host.set("preset", "").frame(1.5) == engine_frame("", {}, 1.5));
}

TEST_CASE("each control adjusts its parameter from the preset's value") {
  struct Case {
    const char* preset;
    const char* control;
    double host_value;
    const char* parameter_value;
  };
  const Scratch folder;
  const std::string file = folder.write(
      "look.toml", "strength = 0.01\nscale = 2\nseed = 5\nmirage = 20\ndirection = 270\nfov = 2\n");
  for (const auto& [preset, control, host_value, parameter_value] : {
           Case{"", "strength", 0.2, "0.02"},
           {"", "strength", 0, "0"},
           {"", "strength", 1e9, "0.25"},
           {"", "scale", 0.4, "8"},
           {"", "scale", 0, "0.1"},
           {"", "direction", 0.5, "90"},
           {"", "anchor-x", 0.75, "0.25"},
           {"", "anchor-y", 0.25, "-0.25"},
           {"", "anchor-scale", 0.2, "2"},
           {"", "dispersion", 0.5, "0.5"},
           {"", "mirage", 0.3, "60"},
           {"", "seed", 0.007, "12"},
           {"fire", "strength", 0.2, "0.007"},
           {"jet", "direction", 0.5, "180"},
       }) {
    const std::string look = *preset != 0 ? preset : file;
    const std::string setting = std::string(control) + " at " + format_number(host_value);
    INFO(look, ", ", setting);
    const Pixels drawn = Host().set("preset", look.c_str()).set(control, host_value).frame(2);
    CHECK(drawn == engine_frame(look, {{control, parameter_value}}, 2));
    CHECK(drawn != engine_frame(look, {}, 2));
  }
}

TEST_CASE("the time is the phase plus the speed times the host's, in either unit") {
  const Pixels expected = engine_frame("", {}, 5);
  CHECK(Host().set("milliseconds", 1.0).frame(5000) == expected);
  CHECK(Host().set("speed", 0.2).frame(2.5) == expected);
  CHECK(Host().set("speed", 0.0).set("phase", 0.05).frame(77) == expected);
  CHECK(Host().set("milliseconds", 1.0).set("speed", 0.2).set("phase", 0.01).frame(2000) ==
        expected);
}

TEST_CASE("the haze moves at times that the engine would refuse") {
  const Host host;
  for (const double time : {-3.0, 1.8e9}) {
    CHECK(host.frame(time) != input_pixels());
    CHECK(host.frame(time) != host.frame(time + 0.5));
  }
  CHECK(Host().set("strength", std::nan("")).frame(1) == host.frame(1));
}

TEST_CASE("frames that come with no time are counted") {
  Host host;
  host.set("milliseconds", 1.0);
  int frame = 0;
  for (const double time : {-0x1p63 / 90, 0x1p64 / 1e9, std::nan("")}) {
    CHECK(host.frame(time) == engine_frame("", {}, frame++ / 30.0));
  }
}

TEST_CASE("a preset file lies on top of the preset, with its keyframes") {
  const Scratch folder;
  const std::string file = folder.write("fade in.toml", "strength = \"0:0,4:0.02\"\n");
  Host host;
  host.set("preset-file", file.c_str()).set("preset", "sine");
  CHECK(host.frame(1) == engine_frame("sine", {{"strength", "0.005"}}, 1));
  CHECK(host.set("strength", 0.2).frame(1) == engine_frame("sine", {{"strength", "0.01"}}, 1));
}

TEST_CASE("a preset's pixels are those of the host's frames") {
  const Scratch folder;
  const std::string file =
      folder.write("pixels.toml", "strength = \"1.375px\"\nblur = \"2.75px\"\n");
  CHECK(Host().set("preset", file.c_str()).set("strength", 0.2).frame(1) ==
        engine_frame("", {{"strength", "0.03125"}, {"blur", "0.03125"}}, 1));
}

TEST_CASE("after a preset that is wrong, frames pass unchanged until it is mended") {
  const Scratch folder;
  Host host;
  for (const std::string& preset : {
           std::string("fyre"),
           folder / "missing.toml",
           folder.write("broken.toml", "strength = ["),
           folder.write("matte.toml", "holdout = \"matte.png\"\n"),
           folder.write("contradictory.toml", "inner-scale = 0.5\nouter-scale = 0.1\n"),
       }) {
    CAPTURE(preset);
    CHECK(host.set("preset", preset.c_str()).frame(1) == input_pixels());
    CHECK(host.set("preset", "fire").frame(1) == engine_frame("fire", {}, 1));
  }
}

TEST_CASE("an instance for each thread draws the same frames, in any order") {
  std::array<Host, 3> hosts;
  std::array<Pixels, 3> frames;
  {
    std::vector<std::jthread> threads;
    threads.reserve(hosts.size());
    for (int i = 0; i < 3; ++i) {
      threads.emplace_back([&, i] {
        hosts[i].set("preset", "jet").set("strength", 0.3 * i).frame(9 - i);
        frames[i] = hosts[i].set("preset", "fire").set("strength", 0.1).frame(1);
      });
    }
  }
  for (const Pixels& frame : frames) CHECK(frame == engine_frame("fire", {}, 1));
}

TEST_CASE("the library unloads, and works when it is loaded again") {
  for (int round = 0; round < 2; ++round) {
    CHECK(Host().set("preset", "road").frame(1) == engine_frame("road", {}, 1));
    CHECK(dlopen(kPluginFile, RTLD_NOW | RTLD_NOLOAD) == nullptr);
  }
}

}  // namespace
}  // namespace hazegen::test
