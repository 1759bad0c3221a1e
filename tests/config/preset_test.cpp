#include <random>

#include "config/layers.h"
#include "config/preset_toml.h"
#include "hazegen/text.h"
#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

std::string value_from_toml(std::string_view toml, std::string_view name) {
  const Scratch folder;
  return make_look({folder.write("look.toml", toml)}).get(find_param(name));
}

void check_toml_refused(std::string_view toml, std::initializer_list<std::string_view> parts) {
  const Scratch folder;
  check_refused([&] { load_preset(folder.write("look.toml", toml)); }, parts);
}

void check_round_trip(const Look& look) {
  const Scratch folder;
  Look read;
  const SharedPreset saved =
      load_preset(folder.write("a.toml", format_preset(look, folder.path())));
  for (const Assignment& each : saved->assignments) read.set(*each.param, each.text);
  CHECK(saved->assignments.size() == param_table().size());
  for (const ParamSpec& param : param_table()) CHECK(read.get(param) == look.get(param));
}

}  // namespace

TEST_CASE("every built-in preset is valid and described") {
  CHECK(built_in_preset_names().size() >= 10);
  for (const std::string_view name : built_in_preset_names()) {
    CHECK(!load_preset(std::string(name))->description.empty());
    check_round_trip(make_look({std::string(name)}));
  }
}

TEST_CASE("a preset reads as editors save it") {
  for (const char* const toml :
       {"mask-size = 2.0\n", "mask-size = 2", "\xef\xbb\xbfmask-size = 2\r\nseed = 1\r\n",
        "# note\n\n\tmask_size=+2e0 # why\n", "mask-size = \"2\"", "format = 1\nmask-size = 2"}) {
    CHECK(value_from_toml(toml, "mask-size") == "2");
  }
  CHECK(value_from_toml("seed = 7.0", "seed") == "7");
  CHECK(value_from_toml("fps = 29.97", "fps") == "30000/1001");
  CHECK(value_from_toml("size = [640, 360]", "size") == "640x360");
  CHECK(value_from_toml("sky-low = [1, 0.5, 0]", "sky-low") == "1,0.5,0");
  CHECK(value_from_toml("sky-low = '#ff0000'", "sky-low") == "1,0,0");
}

TEST_CASE("keyframes have three spellings") {
  CHECK(value_from_toml("strength = [[0, 0], [1, 0.02]]", "strength") == "0:0,1:0.02");
  for (const char* const toml : {"strength = { keys = [[0, 0], [1, 0.02]], easing = 'smooth' }",
                                 "[strength]\nkeys = [[0, 0], [1, 0.02]]\neasing = 'smooth'",
                                 "strength = '0:0,1:0.02,smooth'"}) {
    CHECK(value_from_toml(toml, "strength") == "0:0,1:0.02,smooth");
  }
}

TEST_CASE("a mistake in a preset gets its file, line and cause") {
  check_toml_refused("seed = 1\n\nstrenght = 1\nalso = 2", {"look.toml', line 3", "'strength'"});
  check_toml_refused("strength = 3", {"line 1: strength takes a number from 0 to 0.25"});
  check_toml_refused("strength = nan", {"strength takes a number"});
  check_toml_refused("strength = [[0, 0], [inf, 0]]", {"strength takes keyframes"});
  check_toml_refused("strength = [[0, -inf]]", {"strength takes a number"});
  check_toml_refused("strength = [0, 0.1]", {"[[TIME, VALUE]"});
  check_toml_refused("strength = { keys = [[0, 0]], easing = 'bounce' }", {"linear, smooth"});
  check_toml_refused("strength = { keys = [[0, 0]], ease = 'smooth' }", {"'ease'"});
  check_toml_refused("dust = [[0, 0.5]]", {"cannot have keyframes"});
  check_toml_refused("size = '99999x2'", {"16384"});
  check_toml_refused("mask-x = 0\nmask_x = 1", {"line 2", "twice"});
  check_toml_refused("[haze]\nstrength = 0", {"no sections"});
  check_toml_refused("seed = 1\nhaze = sine", {"line 2", "haze = sine"});
  check_toml_refused("haze = \u201csine\u201d", {"straight quotes"});
  check_toml_refused(std::string_view("\xff\xfes\0e\0", 6), {"UTF-16", "save it as UTF-8"});
  check_toml_refused("seed\u00a0= 1", {"non-breaking"});
  check_toml_refused("\n", {"is empty"});
  check_toml_refused("# caf\xe9\nseed = 1", {"save it as UTF-8"});
  check_toml_refused("new-key = 1\nformat = 3", {"newer"});
  check_toml_refused(std::string(kMaxPresetBytes + 1, ' '), {"8 MiB"});
  check_refused([] { load_preset("sunst"); }, {"'sunset'"});
  check_refused([] { load_preset("missing.toml"); }, {"missing.toml", "No such file"});
  check_refused([] { load_preset("/"); }, {"directory"});
}

TEST_CASE("a preset's paths start from its file, behind any link") {
  const Scratch folder;
  folder.write("looks/a.toml", "input = 'in.png'\nholdout = '/abs.png'\ndepth = '-'");
  std::filesystem::create_symlink("looks/a.toml", folder / "link.toml");
  for (const char* const name : {"looks/a.toml", "link.toml"}) {
    const Params params = make_look({folder / name}).params();
    CHECK(params.source.input == folder / "looks/in.png");
    CHECK(params.mattes.holdout == "/abs.png");
    CHECK(params.mattes.depth == "-");
  }
}

TEST_CASE("a saved preset gives back every value exactly") {
  std::mt19937 random(1);
  for (int round = 0; round < 10; ++round) {
    Look look;
    for (const ParamSpec& param : param_table()) {
      if (param.type != ParamType::kNumber) continue;
      const auto draw = [&] {
        return format_number(std::uniform_real_distribution(param.min, param.max)(random));
      };
      const char* const easing = round % 2 == 0 ? ",smooth" : "";
      const bool animate = param.animatable() && random() % 2 == 0;
      look.set(param, animate ? "1e-9:" + draw() + ",2.5:" + draw() + easing : draw());
    }
    look.set("input", "/a \"b\"\\c\n\u00e9.png");
    look.set("seed", "4294967295");
    look.set("fps", "29.97");
    look.set("encoder-option", "x264-params=a=1:b=\"2\"");
    look.set("encoder-option", "g=15");
    check_round_trip(look);
  }
  check_refused([] { format_preset(make_look({}, {{"input", "caf\xe9.png"}}), {}); }, {"UTF-8"});
}

TEST_CASE("a preset lists plumes as tables, and saves them again") {
  const Scratch folder;
  const std::string table = "[[plume]]\nx = [[0, 0.1], [2, 0.9]]\nwidth = 0.05\n";
  const Look look = make_look(
      {folder.write("two.toml", "shutter = '1/50'\n" + table + "[[plume]]\ndirection = 0")});
  CHECK(look.params().plume.list ==
        std::vector<std::string>{"width=0.05 x=0:0.1,2:0.9", "direction=0"});
  CHECK(look.params().haze.shutter == 0.02);
  CHECK(!look.params().haze.diffusion);
  check_round_trip(look);

  std::string many;
  for (int i = 0; i < 16; ++i) many += table;
  CHECK_NOTHROW(make_look({folder.write("full.toml", many)}));
  check_refused([&] { make_look({folder.write("over.toml", many + table)}); }, {"at most 16"});
  check_refused([&] { make_look({folder.write("key.toml", table + "blur = 1")}); },
                {"a plume takes", "blur"});
  check_refused([&] { make_look({folder.write("range.toml", table + "spread = 400")}); },
                {"plume-spread"});
  check_refused([&] { make_look({folder.write("one.toml", "[plume]\nx = 1")}); }, {"[[plume]]"});
  check_refused([] { make_look({}, {{"plume", "0.3 0.4"}}); }, {"KEY=VALUE"});
  check_refused([] { make_look({}, {{"shutter", "1/0"}}); }, {"--shutter"});
}

TEST_CASE("a preset saved by 0.1.0 keeps opening") {
  const Look look = make_look({HAZEGEN_SOURCE_DIR "/tests/config/saved-by-0.1.0.toml"});
  CHECK(look.get(find_param("strength")) == "0:0,1:0.02,smooth");
  CHECK(look.get(find_param("wind")) == "0:-0.1,2:0.1");
  for (const auto& [name, value] :
       {std::pair{"diffusion", "0"}, {"shutter", "0"}, {"mirage-opacity", "1"}}) {
    CHECK(look.get(find_param(name)) == value);
  }
  CHECK(look.params().encoding.options == std::vector<std::string>{"g=15"});
}

TEST_CASE("a long lens saved by 0.1.0 keeps its colours, horizon, sun and haze") {
  const Params saved =
      make_look({HAZEGEN_SOURCE_DIR "/tests/config/telephoto-saved-by-0.1.0.toml"}, {{"seed", "1"}})
          .params();
  CHECK(saved.camera == CameraParams{});
  CHECK(saved.anchor == AnchorParams{});
  CHECK(saved.world.horizon == 0.4);
  CHECK(saved.world.fov == 7);
  CHECK(saved.sky.sun_size == 0.1);
  CHECK(saved.land.sand_colour == Colour{0xdb / 255.0, 0xa2 / 255.0, 0x6b / 255.0});
  CHECK(saved.mask.shape == Mask::kDistance);
  CHECK(saved.land.road == Road::kStraight);
  CHECK(saved.land.terrain == Terrain::kMountains);
}

}  // namespace hazegen::test
