// The plug-in in the real ffmpeg and melt, against the command line; and what is installed with it.
#include "hazegen/text.h"
#include "tests/support/checks.h"

namespace hazegen::test {
namespace {

/// Five frames of a still, as raw RGBA from each program.
class Stage {
 public:
  explicit Stage(const std::string& size, bool has_alpha = false, int fps = 5)
      : fps_(std::to_string(fps)), duration_(format_number(4.5 / fps)) {
    const std::string fade = R"(,format=rgba,geq='r=r(X\,Y):g=g(X\,Y):b=b(X\,Y):a=255-X/2')";
    run("ffmpeg -v error -f lavfi -i testsrc2=s=" + size + (has_alpha ? fade : "") +
        " -frames 1 in.png");
    const std::string width = size.substr(0, size.find('x'));
    const std::string height = size.substr(size.find('x') + 1);
    folder.write("profile", "description=test\nwidth=" + width + "\nheight=" + height +
                                "\ndisplay_aspect_num=" + width + "\ndisplay_aspect_den=" + height +
                                "\nsample_aspect_num=1\nsample_aspect_den=1\nprogressive=1\n"
                                "frame_rate_num=" +
                                fps_ + "\nframe_rate_den=1\ncolorspace=709\n");
  }

  std::string command_line(const std::string& flags) const {
    return run("hazegen -qy --input in.png --fps " + fps_ + " --duration " + duration_ + " " +
               flags + " --out %d.png; ffmpeg -v error -i %d.png -f rawvideo -pix_fmt rgba -");
  }

  Outcome ffmpeg(const std::string& filter) const {
    return run_shell(folder, std::string(kHosts) + "/ffmpeg -v error -loop 1 -r " + fps_ +
                                 " -i in.png -vf '" + filter +
                                 "' -frames 5 -f rawvideo -pix_fmt rgba -");
  }

  std::string melt(const std::string& controls, int threads = 1) const {
    return run(
        std::string(kHosts) +
        "/melt -quiet -profile ./profile avformat:in.png length=5 out=4 -attach frei0r.hazegen " +
        controls + " -consumer avformat:melt.raw f=rawvideo vcodec=rawvideo pix_fmt=rgba " +
        "mlt_image_format=rgba an=1 real_time=-" + std::to_string(threads) + " >&2; cat melt.raw");
  }

  std::string run(const std::string& script) const { return shell_output(folder, script); }

  Scratch folder;

 private:
  static constexpr std::string_view kHosts = "'" HAZEGEN_BUILD_DIR "/hosts'";

  std::string fps_;
  std::string duration_;
};

/// Keeps the frames' bytes out of the log.
bool same_frames(const std::string& a, const std::string& b) { return !a.empty() && a == b; }

TEST_CASE("ffmpeg's frames are the command line's, with alpha or without") {
  for (const bool has_alpha : {false, true}) {
    CAPTURE(has_alpha);
    const Stage stage("128x72", has_alpha);
    CHECK(same_frames(stage.ffmpeg("frei0r=hazegen:y").out, stage.command_line("")));
    CHECK(same_frames(stage.ffmpeg("frei0r=hazegen:y|fire|0.2").out,
                      stage.command_line("--preset fire --strength 0.007")));
  }
}

TEST_CASE("they are so too at widths where ffmpeg 5.1 pads the rows, or also loses the time") {
  for (const auto& [size, fps] : {std::pair{"120x192", 5}, {"70x40", 30}}) {
    const Stage stage(size, false, fps);
    CHECK(same_frames(stage.ffmpeg("frei0r=hazegen:y").out, stage.command_line("")));
  }
}

TEST_CASE("a preset that is wrong is named once, and ffmpeg's frames pass unchanged") {
  const Stage stage("120x20");
  stage.folder.write("contradictory.toml", "inner-scale = 0.5\nouter-scale = 0.1\n");
  const std::string clean = stage.ffmpeg("null").out;
  for (const auto& [preset, cause] :
       {std::pair{"fyre", "did you mean"}, {"contradictory.toml", "--inner-scale"}}) {
    const Outcome outcome = stage.ffmpeg(std::string("frei0r=hazegen:y|") + preset);
    CHECK(same_frames(outcome.out, clean));
    check_message(outcome.err.substr(0, outcome.err.size() - 1), {"hazegen: ", cause});
  }
}

TEST_CASE("melt's frames are the command line's, on one thread or several") {
  const Stage stage("108x72", true);
  CHECK(same_frames(stage.melt(""), stage.command_line("")));
  CHECK(same_frames(stage.melt("1=fire 2=0.2", 3),
                    stage.command_line("--preset fire --strength 0.007")));
}

TEST_CASE("MLT's keyframes animate the controls") {
  const Stage stage("128x72");
  CHECK(same_frames(stage.melt("preset=sine 'strength=0=0;4=0.8' speed=0 'phase=0=0;4=0.008'", 2),
                    stage.command_line("--preset sine --strength 0:0,0.8:0.008")));
}

TEST_CASE("the installed plug-in stands alone, and each editor's description has every control") {
  const Stage stage("16x16");
  stage.run("cmake --install '" HAZEGEN_BUILD_DIR "' --component frei0r --prefix usr");
  CHECK(
      stage.run("nm --dynamic --defined-only --just-symbols usr/lib/frei0r-1/hazegen.so | xargs") ==
      "f0r_construct f0r_deinit f0r_destruct f0r_get_param_info f0r_get_param_value "
      "f0r_get_plugin_info f0r_init f0r_set_param_value f0r_update\n");
  const std::string needed = stage.run("ldd usr/lib/frei0r-1/hazegen.so");
  for (const char* const library : {"libhazegen", "libav", "libtbb"})
    CHECK(!contains(needed, library));

  // What MLT finds in the plug-in, less the switch, is what Kdenlive offers, with the same
  // defaults.
  const std::string in_mlt = stage.run(
      "HAZEGEN_PLUGIN_FOLDER=$PWD/usr/lib/frei0r-1 '" HAZEGEN_BUILD_DIR R"sh(/hosts/melt' \
      -query filter=frei0r.hazegen | sed -nE 's/^ +(title|default): ?//p' | tail -n +3 | xargs)sh");
  CHECK(contains(in_mlt, "strength 0.1 speed"));
  CHECK(in_mlt == stage.run(R"sh(/usr/bin/python3 -c '
import sys, xml.etree.ElementTree as xml
for each in xml.parse(sys.argv[1]).iter("parameter"):
    print(each.get("name"), each.get("default", ""))
' usr/share/kdenlive/effects/frei0r_hazegen.xml | xargs)sh"));
  const std::string in_shotcut = stage.run(R"sh(cd usr/share/shotcut/qml/filters/hazegen
      grep -q ui.qml meta.qml; grep -q controls.js ui.qml
      sed -nE 's/.*name: (".*"), label.*neutral: ([^,]*),.*/\1 \2/p' controls.js | xargs echo -n)sh");
  CHECK(in_mlt == "preset default " + in_shotcut + " preset-file\n");
}

}  // namespace
}  // namespace hazegen::test
