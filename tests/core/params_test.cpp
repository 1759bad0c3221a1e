#include <doctest/doctest.h>

#include <set>

#include "core/look.h"
#include "hazegen/error.h"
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
    CHECK(look.get(param) == format_number(param.max));
  }
}

TEST_CASE("a refusal names the flag and what it takes, on one line") {
  Look look;
  CHECK_THROWS_WITH(look.set("strength", "2"), "--strength takes a number from 0 to 0.25, not '2'");
  CHECK_THROWS_WITH(look.set("edge", "a\nb"),
                    "--edge takes one of clamp, mirror, wrap, not 'a\\x0ab'");
  CHECK_THROWS_WITH(look.set("duration", "1:30"),
                    "--duration takes a number from 0.001 to 86400 in seconds, not '1:30'");
  CHECK_THROWS_WITH(look.set("strenght", "0"),
                    "unknown parameter 'strenght'; did you mean 'strength'?");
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
