#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

/// All that ffprobe tells of a file and its first frame.
std::string report_on(const Studio& studio, const std::string& file) {
  return studio.shell(
      "ffprobe -v error -show_format -show_streams -show_frames -read_intervals %+#1 " + file);
}

std::string chapters_of(const Studio& studio, const std::string& file) {
  return studio.probe(file, "chapter=start_time,end_time:chapter_tags=title");
}

/// A line for each cue: its start, its end and its text.
std::string cues_of(const Studio& studio, const std::string& file) {
  return studio.shell(
      "ffmpeg -v error -copyts -i " + file +
      R"( -map s -f ass - | tr -d '\r' | grep ^Dialogue | cut -d, -f2,3,10- | sed 's/{[^}]*}//g; s/0:00:0//g')");
}

void make_subtitles(const Studio& studio) {
  studio.write(
      "in.srt",
      "1\n00:00:00,500 --> 00:00:01,000\nGone\n\n2\n00:00:01,500 --> 00:00:04,500\nLong\n\n"
      "3\n00:00:05,000 --> 00:00:07,000\nCaf\u00e9\n\n4\n00:00:07,500 --> 00:00:08,000\nLate\n");
}

/// Adds the first version of Google's spherical metadata to the track of an MP4 whose index is
/// last.
std::string as_spherical(std::string mp4) {
  const auto size_bytes = [](size_t size) {
    return std::string{0, 0, static_cast<char>(size >> 8), static_cast<char>(size)};
  };
  const std::string content =
      "uuid\xff\xcc\x82\x63\xf8\x55\x4a\x93\x88\x14\x58\x7a\x02\x52\x1f\xdd"
      "<GSpherical:Spherical>true</GSpherical:Spherical>"
      "<GSpherical:Stitched>true</GSpherical:Stitched>"
      "<GSpherical:StitchingSoftware>none</GSpherical:StitchingSoftware>"
      "<GSpherical:ProjectionType>equirectangular</GSpherical:ProjectionType>"
      "<GSpherical:StereoMode>top-bottom</GSpherical:StereoMode>";
  const std::string box = size_bytes(content.size() + 4) + content;
  size_t end = 0;
  for (const char* parent : {"moov", "trak"}) {
    const size_t at = mp4.rfind(parent) - 4;
    const size_t size =
        static_cast<std::uint8_t>(mp4[at + 2]) * 256 + static_cast<std::uint8_t>(mp4[at + 3]);
    mp4.replace(at, 4, size_bytes(size + box.size()));
    end = at + size;
  }
  return mp4.insert(end, box);
}

TEST_CASE_FIXTURE(Studio, "timecode moves on with the start, and reel and dates are kept") {
  make_card(2,
            "-r 25 -timecode 10:20:30:05 -metadata:s:v reel_name=A001 -metadata title=Dunes "
            "-metadata creation_time=2020-06-01T12:00:00Z in.mov");
  for (const std::string out : {"a.mov", "a.mkv", "a.webm", "a.mp4"}) {
    CAPTURE(out);
    run("--input in.mov --start 1.2 --out " + out);
    const std::string report = to_lower(report_on(*this, out));
    CHECK_HAS(report, "timecode=10:20:31:10");
    CHECK_HAS(report, "creation_time=2020-06-01t12:00:00");
    CHECK_HAS(report, "title=dunes");
    CHECK(contains(report, "reel_name=a001") == (out != "a.mp4"));
    CHECK(notices() == (out == "a.mp4" ? "left out of 'a.mp4': the reel name\n" : ""));
  }
  run("--input a.mkv --out back.mov");
  CHECK(probe("back.mov", "stream_tags=timecode") == "10:20:31:10");
  CHECK_HAS(report_on(*this, "back.mov"), "reel_name=A001");
}

TEST_CASE_FIXTURE(Studio, "timecode drops frames, wraps at midnight and follows the frame rate") {
  const std::string cases[][4] = {{"30000/1001", "00:00:59;20", "--start 0.33", "00:01:00;02"},
                                  {"30000/1001", "00:09:59;20", "--start 0.33", "00:10:00;00"},
                                  {"60000/1001", "01:00:59;40", "--start 0.33", "01:01:00;04"},
                                  {"30000/1001", "00:00:59:20", "--start 0.33", "00:01:00:00"},
                                  {"25", "23:59:59:20", "--start 0.4", "00:00:00:05"},
                                  {"25", "01:00:00:05", "--start 0.4 --fps 50", "01:00:00:30"},
                                  {"30000/1001", "01:00:00;18", "--fps 25", "01:00:00:15"}};
  for (const auto& one : cases) {
    CAPTURE(one[1]);
    make_card(0.6, joined({"-r ", one[0], " -timecode '", one[1], "' in.mov"}));
    run("--input in.mov --out a.mov " + one[2]);
    CHECK(probe("a.mov", "stream_tags=timecode") == one[3]);
  }
}

TEST_CASE_FIXTURE(Studio, "location is left out under any name, and said to be") {
  make_subtitles(*this);
  make_card(
      1,
      "-i in.srt -c:s mov_text -metadata:s:s handler_name=DJI.Subtitle -movflags use_metadata_tags "
      "-metadata location=+12.3456+065.4321/ -metadata gps=12.3456 "
      "-metadata com.apple.quicktime.location.ISO6709=+12.3456+065.4321/ "
      "-metadata com.apple.quicktime.creationdate=2021-03-04T05:06:07+0100 in.mov");
  for (const std::string out : {"a.mov", "a.mp4", "a.mkv"}) {
    CAPTURE(out);
    run("--input in.mov --out " + out);
    CHECK_FALSE(contains(report_on(*this, out), "12.34"));
    CHECK_HAS(report_on(*this, out), "=2021-03-04T05:06:07+0100");
    CHECK(probe(out, "stream=index", "s").empty());
    CHECK_HAS(notices(),
              "the location in subtitle stream 1 (mov_text); the location; the tag 'gps'");
  }
}

TEST_CASE_FIXTURE(Studio, "an iPhone's tags are kept under their usual names") {
  make_card(0.2, "-movflags use_metadata_tags -metadata com.apple.quicktime.model=Phone in.mov");
  run("--input in.mov --out a.mov");
  CHECK(probe("a.mov", "format_tags=model") == "Phone");
  CHECK(notices().empty());
}

TEST_CASE_FIXTURE(Studio, "chapters and subtitles are trimmed and shifted with the range") {
  make_subtitles(*this);
  std::string chapters = ";FFMETADATA1\n";
  for (const char* chapter :
       {"0\nEND=1\ntitle=A", "1\nEND=5\ntitle=B", "5\nEND=7\ntitle=C", "7\nEND=8\ntitle=D"}) {
    chapters += joined({"[CHAPTER]\nTIMEBASE=1/1\nSTART=", chapter, "\n"});
  }
  write("chapters.txt", chapters);
  make_card(8,
            "-i in.srt -i chapters.txt -metadata:s:s language=fra -c:s copy in.mkv "
            "-metadata:s:s language=fra -c:s mov_text in.mp4");
  for (const std::string input : {"in.mkv", "in.mp4"}) {
    for (const std::string out : {"a.mkv", "a.mp4", "a.mov", "a.webm"}) {
      CAPTURE(input);
      CAPTURE(out);
      run(joined({"--input ", input, " --start 4 --duration 2 --out ", out}));
      CHECK(notices().empty());
      CHECK(chapters_of(*this, out) == "0.000000,1.000000,B\n1.000000,2.000000,C");
      CHECK(cues_of(*this, out) == "0.00,0.50,Long\n1.00,2.00,Caf\u00e9\n");
      CHECK(probe(out, "stream_tags=language", "s") == "fra");
      CHECK(probe(out, "format=duration") == "2.000000");
    }
  }
  run("--input in.mkv --out whole.mkv");
  CHECK(chapters_of(*this, "whole.mkv") == chapters_of(*this, "in.mkv"));
  CHECK(cues_of(*this, "whole.mkv") == cues_of(*this, "in.mkv"));
}

TEST_CASE_FIXTURE(Studio, "cues that overlap all show in MP4") {
  write("in.srt",
        "1\n00:00:00,000 --> 00:00:02,000\nOne\n\n2\n00:00:01,000 --> 00:00:03,000\nTwo\n");
  make_card(3, "-i in.srt -c:s ass in.mkv");
  run("--input in.mkv --out a.mp4");
  CHECK(cues_of(*this, "a.mp4") == "0.00,1.00,One\n1.00,2.00,One\\NTwo\n2.00,3.00,Two\n");
}

TEST_CASE_FIXTURE(Studio, "fonts stay in MKV, and streams that are left out are named") {
  write("font.ttf", "glyphs");
  make_card(0.2, "-map 0 -map 0 -attach font.ttf -metadata:s:t mimetype=font/ttf in.mkv");
  run("--input in.mkv --out a.mkv");
  CHECK(probe("a.mkv", "stream_tags=filename", "t") == "font.ttf");
  CHECK_HAS(read("a.mkv"), "glyphs");
  CHECK_HAS(notices(), "left out of 'a.mkv': video stream 1 (h264)\n");
  run("--input in.mkv --out a.mp4");
  CHECK_HAS(notices(), "; attachment stream 2");
}

TEST_CASE_FIXTURE(Studio, "spherical and stereo 3D layouts are kept while they are true") {
  make_card(0.2, "flat.mp4");
  write("in.mp4", as_spherical(read("flat.mp4")));
  for (const std::string out : {"a.mp4", "a.mkv", "a.webm"}) {
    CAPTURE(out);
    run("--input in.mp4 --out " + out);
    CHECK_HAS(report_on(*this, out), "projection=equirectangular");
    // FFmpeg 9 writes the layout into MP4, but cannot read it back.
    if (out == "a.mp4") {
      CHECK_HAS(read(out), std::string("st3d\0\0\0\0\1", 9));
    } else {
      CHECK_HAS(report_on(*this, out), "type=top and bottom");
    }
    CHECK(notices().empty());
  }
  for (const std::string flags : {"--out a.mov", "--size 32x32 --out cropped.mp4"}) {
    run("--input in.mp4 " + flags);
    CHECK_HAS(notices(), "the spherical mapping");
    CHECK_HAS(notices(), "the stereo 3D layout");
  }
  CHECK_FALSE(contains(report_on(*this, "cropped.mp4"), "projection="));
}

TEST_CASE_FIXTURE(Studio, "HDR mastering data is kept while the picture is HDR") {
  make_card(0.3,
            "-pix_fmt yuv420p10le -c:v libx265 -vf "
            "setparams=color_trc=smpte2084:color_primaries=bt2020:colorspace=bt2020nc "
            "-x265-params 'log-level=none:max-cll=2000,300:master-display="
            "G(13250,34500)B(7500,3000)R(34000,16000)WP(15635,16450)L(40000000,50)' in.mp4");
  const auto check_bitstream = [&](const std::string& file, const std::string& format) {
    ffmpeg(joined({"-i ", file, " -c copy bare.", format}));
    const std::string report = report_on(*this, "bare." + format);
    for (const char* line : {"red_x=34000/50000", "green_y=34500/50000", "blue_x=7500/50000",
                             "white_point_y=16450/50000", "max_luminance=40000000/10000",
                             "min_luminance=50/10000", "max_content=2000", "max_average=300"}) {
      CHECK_HAS(report, line);
    }
  };
  run("--input in.mp4 --codec hevc --out a.mp4");
  check_bitstream("a.mp4", "hevc");
  // These codecs leave it to the container, from which it must come back.
  for (const std::string through : {"vp9 --out b.webm", "prores --out b.mov", "ffv1 --out b.mkv"}) {
    CAPTURE(through);
    run("--input in.mp4 --codec " + through);
    run("--input " + through.substr(through.rfind(' ') + 1) + " --codec hevc --out back.mp4");
    check_bitstream("back.mp4", "hevc");
  }
  run("--input in.mp4 --codec h264 --bit-depth 10 --out c.mp4");
  CHECK_HAS(report_on(*this, "c.mp4"), "max_content=2000");
  run("--input in.mp4 --bit-depth 8 --out sdr.mp4");
  CHECK_FALSE(contains(report_on(*this, "sdr.mp4"), "max_content"));
  CHECK_HAS(notices(), "the HDR mastering data");
}

TEST_CASE_FIXTURE(Studio, "MOV says whether ProRes has alpha") {
  make_card(0.1, "-vf format=rgba,colorchannelmixer=aa=0.5 alpha.png -pix_fmt rgb24 opaque.png");
  for (const std::string input : {"alpha.png", "opaque.png"}) {
    run("--input " + input + " --duration 0.1 --codec prores --out a.mov");
    CHECK(probe("a.mov", "stream=codec_tag_string") == (input == "alpha.png" ? "ap4h" : "apch"));
    constexpr size_t kDepthAfterStsd = 95;  // The low byte of the first sample entry's depth.
    const std::string mov = read("a.mov");
    CHECK(mov.at(mov.find("stsd") + kDepthAfterStsd) == (input == "alpha.png" ? 32 : 24));
  }
}

TEST_CASE_FIXTURE(Studio, "HEVC of one or two frames has decoding times") {
  run("--duration 0.1 --codec hevc --out one.mp4");
  CHECK(probe("one.mp4", "packet=pts_time,dts_time") == "0.000000,0.000000");
  run("--duration 0.2 --codec hevc --out two.mp4");
  CHECK(probe("two.mp4", "packet=pts_time,dts_time") == "0.000000,0.000000\n0.100000,0.100000");
}

}  // namespace
}  // namespace hazegen::test
