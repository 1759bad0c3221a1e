#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <set>

#include "core/look.h"
#include "hazegen/error.h"
#include "hazegen/quantity.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

TEST_CASE("each parameter has its own name, and a default that it takes") {
  std::set<std::string_view> names;
  Look look;
  for (const ParamSpec& param : param_table()) {
    CAPTURE(param.name);
    CHECK(names.insert(param.name).second);
    look.set(param, look.get(param));
  }
  CHECK(look.params() == Params{});
}

TEST_CASE("each number takes the ends of its range, and nothing past them") {
  for (const ParamSpec& param : param_table()) {
    if (param.type != ParamType::kNumber && param.type != ParamType::kInteger) continue;
    CAPTURE(param.name);
    Look look;
    for (const double end : {param.min, param.max}) {
      look.set(param, format_number(end));
      CHECK(look.get(param) == format_number(end));
    }
    for (const std::string& text : {format_number(param.min - 1), format_number(param.max + 1),
                                    std::string("nan"), std::string("0:inf")}) {
      CHECK_THROWS_AS(look.set(param, text), UsageError);
    }
    CHECK(param.accepts().find(param.unit) != std::string::npos);
    CHECK(look.get(param) == format_number(param.max));
  }
}

TEST_CASE("a refusal names the flag and what it takes, on one line") {
  Look look;
  CHECK_THROWS_WITH(
      look.set("strength", "2"),
      "--strength takes a number from 0 to 0.25 widths, or pixels as in 3px, not '2'");
  CHECK_THROWS_WITH(look.set("edge", "a\nb"),
                    "--edge takes one of clamp, mirror, wrap, not 'a\\x0ab'");
  CHECK_THROWS_WITH(look.set("duration", "25h"),
                    "--duration takes a time from 0.001 to 86400 s, not '25h'");
  CHECK_THROWS_WITH(look.set("start", "0:00:10:12"), doctest::Contains("M:SS or H:MM:SS"));
  CHECK_THROWS_WITH(look.set("volume", "0"), "unknown parameter 'volume'");
  CHECK_THROWS_WITH(look.set("strenght", "0"),
                    "unknown parameter 'strenght'; did you mean 'strength'?");
}

TEST_CASE("a value may be typed with its unit, or by another name") {
  for (const auto& row : std::initializer_list<std::array<std::string, 3>>{
           {"duration", "10s", "10"},
           {"duration", " 10 Seconds ", "10"},
           {"duration", "250ms", "0.25"},
           {"duration", "1:30", "90"},
           {"duration", "1m30s", "90"},
           {"duration", "1h 2min 3.1s", "3723.1"},
           {"start", "01:02:03.1", "3723.1"},
           {"start", "90:00", "5400"},
           {"shutter", "1/50s", "0.02"},
           {"size", "4K", "3840x2160"},
           {"size", "1080p", "1920x1080"},
           {"size", "640 \u00d7 360 px", "640x360"},
           {"crop", "720p", "1280x720"},
           {"fps", "29.97fps", "30000/1001"},
           {"codec", "h265", "hevc"},
           {"codec", "H.264", "h264"},
           {"channels", "gray", "grey"},
           {"terrain", "salt_flat", "salt-flat"},
           {"loop", "yes", "true"},
           {"bit-depth", "10bit", "10"},
           {"direction", "-45deg", "-45"},
           {"mirage", "30K", "30"},
           {"wavelength", "633nm", "0.000000633"},
           {"pixel-pitch", "1.5487\u00b5m", "0.0000015487"},
           {"path-length", "1.1km", "1100"},
           {"drive", "90km/h", "25"},
           {"horizon", "35%", "0.35"},
           {"strength", "3.0 PX", "3px"},
           {"strength", "0px", "0"},
           {"rise", "-30px/s", "-30px"},
           {"strength", "0:0,500ms:2px,1:30:0.01", "0:0,0.5:2px,90:0.01"},
           {"boil-time", "0:200ms,1:2s", "0:0.2,1:2"},
           {"boil-time", "1s:30", "1:30,linear"},
       }) {
    const auto& [name, typed, plain] = row;
    CAPTURE(row[1]);
    Look look;
    look.set(name, typed);
    CHECK(look.get(find_param(name)) == plain);
    look.set(name, plain);
    CHECK(look.get(find_param(name)) == plain);
  }
}

TEST_CASE("a unit that does not suit the parameter is refused") {
  for (const auto& row : std::initializer_list<std::array<std::string, 2>>{
           {"duration", "3px"},  {"duration", "1:5"},    {"duration", "1:60"},
           {"duration", "1h30"}, {"duration", "30s1m"},  {"duration", "0:00:10:12"},
           {"start", "-0:30"},   {"start", "1m-30s"},    {"start", "s"},
           {"start", ""},        {"start", "1e308h"},    {"shutter", "1/0"},
           {"speed", "2px"},     {"strength", "1s"},     {"strength", "3px/s"},
           {"strength", "-3px"}, {"strength", "5000px"}, {"inner-scale", "0px"},
           {"sheet", "4k"},      {"size", "2k"},         {"frames", "10s"},
           {"seed", "3px"},      {"fov", "0:10px"},
       }) {
    CAPTURE(row[1]);
    CHECK_THROWS_AS(Look().set(row[0], row[1]), UsageError);
  }
}

TEST_CASE("text that reads two ways is refused, with how to say either") {
  CHECK_THROWS_WITH(Look().set("boil-time", "1:30"),
                    "--boil-time '1:30' could be a time or a keyframe; write the time as 90s, or "
                    "end the keyframe with ,linear");
  CHECK_THROWS_WITH(Look().set("voronoi-density", "10:50:3"),
                    doctest::Contains("could be a range or a keyframe"));
}

TEST_CASE("pixels are those of the frame's width or height, whichever the unit is") {
  for (const ParamSpec& param : param_table()) {
    if (!takes_pixels(param)) continue;
    CAPTURE(param.name);
    const double side = param.unit.starts_with("widths") ? 1000 : 700;
    Look look;
    for (const double end : {param.min, param.max}) {
      look.set(param, std::to_string(end * side) + "px");
      const Params params = look.for_frame({1000, 700}).params();
      CHECK(parse_number(param.format(params)).value_or(NAN) ==
            doctest::Approx(end).epsilon(1e-12));
    }
    CHECK_THROWS_WITH(look.for_frame({999, 699}), doctest::Contains("px in a frame of 999x699"));
  }
}

TEST_CASE("keyframes and plain values replace each other") {
  Look look;
  look.set("strength", "0:0, 1:0.02, 3:0, smooth");
  CHECK(look.get(find_param("strength")) == "0:0,1:0.02,3:0,smooth");
  look.set("strength", "0.01");
  CHECK(look.tracks().empty());
  for (const char* text : {"1:0,1:0.1", "2:0,1:0", "0:0,", "-1:0", "0:0:0", "0:0,bouncy"}) {
    CHECK_THROWS_AS(look.set("strength", text), UsageError);
  }
  CHECK_THROWS_AS(look.set("fov", "0:10,1:20"), UsageError);
}

}  // namespace
}  // namespace hazegen
