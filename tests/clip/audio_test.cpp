#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "tests/clip/studio.h"

namespace hazegen::test {
namespace {

/// Four seconds of silence with a beep from 2.5 s.
constexpr const char* kBeep =
    "-f lavfi -i \"aevalsrc='0.8*sin(6000*t)*between(t,2.5,2.6)':s=48000:d=4\" ";

struct Heard {
  double beep;
  double end;
};

/// In seconds on the file's own clock.
Heard listen(const Studio& studio, const std::string& file, int track = 0) {
  const auto samples = samples_of<std::int16_t>(studio.ffmpeg(
      "-copyts -i " + file + " -map a:" + std::to_string(track) +
      " -af aresample=48000:async=1:min_hard_comp=0.001:first_pts=0 -ac 1 -f s16le -"));
  const auto loud =
      std::ranges::find_if(samples, [](int sample) { return std::abs(sample) > 8000; });
  return {static_cast<double>(loud - samples.begin()) / 48000,
          static_cast<double>(samples.size()) / 48000};
}

double video_start(const Studio& studio, const std::string& file) {
  return numbers_in(studio.probe(file, "stream=start_time")).at(0);
}

/// Every sample, with no regard for timestamps, as an editor plays them.
std::string decoded_audio(const Studio& studio, const std::string& file) {
  return studio.ffmpeg("-i " + file + " -vn -f s32le -");
}

int tone_of_channel(int channel) { return 400 + 200 * channel; }

/// ffmpeg's arguments for half a second in which each channel has its own tone.
std::string tones(int channels, const std::string& layout = "") {
  std::string waves;
  for (int i = 0; i < channels; ++i) {
    waves +=
        joined({i > 0 ? "|" : "", "0.05*sin(2*PI*", std::to_string(tone_of_channel(i)), "*t)"});
  }
  return "-f lavfi -i \"aevalsrc='" + waves + "':s=48000:d=0.5" + layout + "\" ";
}

/// The amplitude of a tone in each channel of 48 kHz audio.
std::vector<double> tone_levels(const std::vector<float>& samples, int channels, int hertz) {
  constexpr int kFirst = 4800;
  constexpr int kCount = 9600;
  std::vector<double> levels(channels);
  for (int channel = 0; channel < channels; ++channel) {
    std::complex<double> sum;
    for (int i = kFirst; i < kFirst + kCount; ++i) {
      sum += std::polar(1.0, 2 * std::numbers::pi * hertz * i / 48000) *
             static_cast<double>(samples.at(i * channels + channel));
    }
    levels[channel] = 2 * std::abs(sum) / kCount;
  }
  return levels;
}

/// The channel in which each of the input's tones is loudest, checking that it is as loud as it
/// was.
std::vector<int> channels_of_tones(const Studio& studio, const std::string& file, int count) {
  const auto samples = samples_of<float>(studio.ffmpeg("-i " + file + " -vn -f f32le -"));
  const auto channels =
      static_cast<int>(numbers_in(studio.probe(file, "stream=channels", "a")).at(0));
  std::vector<int> found;
  for (int tone = 0; tone < count; ++tone) {
    CAPTURE(tone);
    const std::vector<double> levels = tone_levels(samples, channels, tone_of_channel(tone));
    const auto loudest = std::ranges::max_element(levels);
    CHECK(*loudest > 0.03);
    CHECK(*loudest < 0.06);
    found.push_back(static_cast<int>(loudest - levels.begin()));
  }
  return found;
}

/// Puts an empty packet after each one of an Ogg file's audio, as some muxers have done.
std::string with_empty_packets(const std::string& ogg) {
  constexpr size_t kHeaderBytes = 27;
  const auto byte = [](char letter) { return static_cast<std::uint8_t>(letter); };
  std::string result;
  std::string audio_serial;
  for (size_t at = 0; at < ogg.size();) {
    std::string header = ogg.substr(at, kHeaderBytes);
    const std::string sizes = ogg.substr(at + kHeaderBytes, byte(header.back()));
    size_t body_bytes = 0;
    for (const char size : sizes) body_bytes += byte(size);
    const std::string body = ogg.substr(at + kHeaderBytes + sizes.size(), body_bytes);
    at += kHeaderBytes + sizes.size() + body_bytes;
    if (body.starts_with("\x01vorbis")) audio_serial = header.substr(14, 4);
    const bool has_samples =
        header.substr(14, 4) == audio_serial && header.substr(6, 8) != std::string(8, 0);

    std::string padded;
    for (const char size : sizes)
      padded.append(1, size).append(has_samples && byte(size) < 255 ? 5 : 0, 0);
    REQUIRE(padded.size() < 256);
    header.back() = static_cast<char>(padded.size());
    std::string page = joined({header.replace(22, 4, 4, 0), padded, body});
    std::uint32_t crc = 0;
    for (const char letter : page) {
      crc ^= std::uint32_t{byte(letter)} << 24;
      for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 31) * 0x04c11db7;
    }
    for (int i = 0; i < 4; ++i) page[22 + i] = static_cast<char>(crc >> 8 * i);
    result += page;
  }
  return result;
}

TEST_CASE_FIXTURE(
    Studio, "audio is copied where the container allows, else encoded, and is trimmed in sync") {
  make_card(4, kBeep + std::string(
                           "-c:a aac aac.mp4 -c:a pcm_s16le pcm.mov -c:a flac -ar 44100 flac.mkv"));
  const std::string cases[][3] = {{"aac.mp4", "a.mp4", "aac"},       {"aac.mp4", "a.mkv", "aac"},
                                  {"aac.mp4", "a.webm", "opus"},     {"pcm.mov", "b.mp4", "aac"},
                                  {"pcm.mov", "b.mov", "pcm_s16le"}, {"flac.mkv", "c.mov", "aac"}};
  for (const auto& one : cases) {
    const std::string& out = one[1];
    CAPTURE(out);
    run("--input " + one[0] + " --start 2.2 --duration 1 --out " + out);
    CHECK(probe(out, "stream=codec_name", "a") == one[2]);
    const double start = video_start(*this, out);
    const Heard heard = listen(*this, out);
    CHECK(start < 0.01);
    CHECK(std::abs(heard.beep - start - 0.3) < 0.008);
    CHECK(std::abs(heard.end - 1) < 0.045);
  }
  run("--input aac.mp4 --out whole.mp4");
  CHECK(ffmpeg("-i whole.mp4 -vn -f s16le -") == ffmpeg("-i aac.mp4 -vn -f s16le -"));
}

TEST_CASE_FIXTURE(Studio, "every track is kept with its language, and no track is invented") {
  make_card(
      4, kBeep +
             std::string(
                 "-map 0 -map 1 -map 1 -c:a:0 ac3 -c:a:1 pcm_s16le -ac:a:1 6 "
                 "-metadata:s:a:0 language=fra -metadata:s:a:1 language=deu two.mkv -an none.mp4"));
  run("--input two.mkv --out a.mp4 --clean-out clean.mp4");
  CHECK(probe("a.mp4", "stream=codec_name,channels:stream_tags=language", "a")
            .starts_with("ac3,1,fra"));
  CHECK(probe("a.mp4", "stream=codec_name,channels:stream_tags=language", "a:1") == "aac,6,deu");
  CHECK(probe("clean.mp4", "stream=codec_name", "a").empty());
  run("--input none.mp4 --out b.mp4");
  CHECK(probe("b.mp4", "stream=codec_name", "a").empty());
}

TEST_CASE_FIXTURE(Studio, "audio that starts late or early stays in sync") {
  make_card(4, kBeep + std::string("-c:a pcm_s16le both.mkv -c:a aac -c:v libx264 broadcast.ts"));
  ffmpeg(
      "-i both.mkv -itsoffset 0.5 -i both.mkv -map 0:v -map 1:a -c copy late_sound.mkv "
      "-map 1:v -map 0:a -c copy late_video.mkv");
  for (const std::string input : {"late_sound.mkv", "late_video.mkv", "broadcast.ts"}) {
    const double after_first_frame = listen(*this, input).beep - video_start(*this, input);
    for (const std::string out : {"a.mp4", "a.mkv"}) {
      CAPTURE(input);
      CAPTURE(out);
      CHECK(run(joined({"--input ", input, " --out ", out})).frames == 40);
      const Heard heard = listen(*this, out);
      CHECK(std::abs(heard.beep - video_start(*this, out) - after_first_frame) < 0.003);
      CHECK(heard.end > 3.95);
    }
  }
}

TEST_CASE_FIXTURE(Studio, "audio stays in sync across joins and silences in a transport stream") {
  make_card(4, kBeep + std::string("-c:v libx264 -c:a aac beep.ts -c:v libx264 -c:a aac "
                                   "-af volume=0,apad=whole_dur=4.2 quiet.ts"));
  write("joined.ts", read("quiet.ts") + read("quiet.ts") + read("beep.ts"));
  make_card(
      16, kBeep + std::string("-c:v libx264 -c:a aac -af \"asetpts='PTS+gte(T,1)*12/TB'\" gap.ts"));
  const std::pair<std::string, double> cases[] = {{"joined.ts", 10.5}, {"gap.ts", 14.5}};
  for (const auto& input_and_beep : cases) {
    const std::string& input = input_and_beep.first;
    for (const std::string out : {"a.mp4", "a.mkv"}) {
      CAPTURE(input);
      CAPTURE(out);
      run(joined({"--input ", input, " --out ", out}));
      CHECK(std::abs(listen(*this, out).beep - video_start(*this, out) - input_and_beep.second) <
            0.008);
    }
  }
}

TEST_CASE_FIXTURE(Studio, "TrueHD keeps every packet, and a part of it decodes") {
  make_card(0.5, tones(2) + "-c:a truehd -strict -2 in.mkv");
  run("--input in.mkv --out whole.mkv");
  CHECK(probe("whole.mkv", "stream=codec_name", "a") == "truehd");
  CHECK(decoded_audio(*this, "whole.mkv") == decoded_audio(*this, "in.mkv"));
  run("--input in.mkv --start 0.1 --out part.mkv");
  const std::string part = decoded_audio(*this, "part.mkv");
  CHECK(part.size() > 0.38 * 48000 * 8);
  CHECK(decoded_audio(*this, "in.mkv").ends_with(part));
}

TEST_CASE_FIXTURE(Studio, "audio with several frames to a timestamp is whole") {
  for (const std::string codec : {"adpcm_ima_wav", "adpcm_ms"}) {
    CAPTURE(codec);
    ffmpeg(joined({tones(1), "-c:a ", codec, " in.wav"}));
    make_card(0.5, "-i in.wav -c:a copy in.mkv -c:a copy in.avi");
    for (const std::string input : {"in.mkv", "in.avi"}) {
      CAPTURE(input);
      run("--input " + input + " --out a.mkv");
      // Versions of FFmpeg round ADPCM differently, so this compares the top byte.
      CHECK(largest_difference(ffmpeg("-i a.mkv -vn -f u8 -"), ffmpeg("-i in.wav -f u8 -")) <= 1);
      run("--input " + input + " --out a.mp4");
      channels_of_tones(*this, "a.mp4", 1);
    }
  }
}

TEST_CASE_FIXTURE(Studio, "PCM keeps every sample of every channel in MOV and MKV") {
  make_card(
      0.5,
      tones(10) + "-c:a pcm_s24le 24.mkv -c:a pcm_f32le -ar 96000 float.mkv -c:a pcm_s16be 16.mov");
  for (const std::string input : {"24.mkv", "float.mkv", "16.mov"}) {
    for (const std::string out : {"a.mov", "a.mkv"}) {
      CAPTURE(input);
      CAPTURE(out);
      run(joined({"--input ", input, " --out ", out}));
      CHECK(decoded_audio(*this, out) == decoded_audio(*this, input));
      CHECK(notices().empty());
    }
  }
}

TEST_CASE_FIXTURE(Studio, "every unlabelled channel is heard, and a mix is announced") {
  for (const int channels : {3, 4, 6, 7, 8, 10, 16}) {
    make_card(0.5, tones(channels) + "-c:a pcm_s16le in.mkv");
    for (const std::string out : {"a.mp4", "a.webm"}) {
      CAPTURE(channels);
      CAPTURE(out);
      run("--input in.mkv --out " + out);
      const std::vector<int> found = channels_of_tones(*this, out, channels);
      CHECK(found[0] == 0);
      CHECK(found[1] == 1);
      CHECK(contains(notices(), std::to_string(channels) + " channels mixed into stereo") ==
            (channels > 8));
    }
  }
}

TEST_CASE_FIXTURE(Studio, "a speaker that AAC lacks is mixed into its neighbour") {
  make_card(0.5, tones(6, ":c=FL+FR+FC+FLC+FRC+BC") + "-c:a flac in.mkv");
  run("--input in.mkv --out a.mp4");
  const std::vector<int> found = channels_of_tones(*this, "a.mp4", 6);
  CHECK(std::vector(found.begin(), found.begin() + 5) == std::vector{0, 1, 2, 0, 1});
  CHECK(found[5] > 3);
  CHECK_HAS(notices(), "6 channels mixed into 7.1");
  run("--input in.mkv --out a.mov");
  CHECK(channels_of_tones(*this, "a.mov", 6) == std::vector{0, 1, 2, 3, 4, 5});
}

TEST_CASE_FIXTURE(Studio, "a mix of loud channels does not clip") {
  make_card(0.5, tones(16) + "-af volume=18 -c:a pcm_s16le in.mkv");
  run("--input in.mkv --out a.mp4");
  const float peak = std::ranges::max(samples_of<float>(ffmpeg("-i a.mp4 -vn -f f32le -")));
  CHECK(peak > 0.5);
  CHECK(peak < 1.05);
}

TEST_CASE_FIXTURE(Studio, "a gap in PCM becomes silence") {
  make_card(4, kBeep + std::string("-af \"aselect='not(between(t,1,2))'\" -c:a pcm_s16le in.mkv"));
  for (const std::string out : {"a.mov", "a.mkv", "a.mp4"}) {
    CAPTURE(out);
    run("--input in.mkv --out " + out);
    const auto samples = samples_of<std::int32_t>(decoded_audio(*this, out));
    const auto beep = std::ranges::find_if(samples, [](int sample) { return sample > 1 << 29; });
    CHECK(std::abs(static_cast<double>(beep - samples.begin()) / 48000 - 2.5) < 0.002);
  }
}

TEST_CASE_FIXTURE(Studio,
                  "a long gap is kept under a held frame, and shortened after the last frame") {
  const std::string late_beep =
      kBeep + std::string("-af \"asetpts='PTS+gte(T,1)*30/TB'\" -c:a pcm_s16le ");
  make_card(4, late_beep + "-vf \"setpts='PTS+gte(T,1)*33/TB'\" -fps_mode passthrough held.mkv");
  run("--input held.mkv --out a.mov");
  CHECK(std::abs(listen(*this, "a.mov").beep - 32.5) < 0.002);
  make_card(1, late_beep + "short.mkv");
  run("--input short.mkv --out b.mov");
  CHECK(std::abs(listen(*this, "b.mov").beep - 12.5) < 0.002);
}

TEST_CASE_FIXTURE(Studio, "empty packets in Ogg do not move its audio") {
  // Quiet clicks make Vorbis change its block size.
  make_card(4, kBeep + std::string("-af \"aeval='val(0)+0.15*lt(mod(t,0.07),0.001)'\" -c:v "
                                   "libvpx -c:a libvorbis -page_duration 10000 clean.ogg"));
  write("in.ogg", with_empty_packets(read("clean.ogg")));
  for (const std::string out : {"a.mp4", "a.webm"}) {
    CAPTURE(out);
    run("--input in.ogg --out " + out);
    const Heard heard = listen(*this, out);
    CHECK(std::abs(heard.beep - video_start(*this, out) - 2.5) < 0.008);
    CHECK(std::abs(heard.end - 4) < 0.045);
  }
}

TEST_CASE_FIXTURE(Studio, "audio that cannot be decoded is announced, and the rest stays in sync") {
  make_card(4, kBeep + std::string("-c:a mp2 -bsf:a \"noise=amount='eq(n,40)'\" in.mkv"));
  run("--input in.mkv --out a.mp4");
  CHECK_HAS(notices(), "1 packet that cannot be decoded");
  make_card(4, kBeep + std::string("-c:a mp2 in.mkv"));
  run("--input in.mkv --out clean.mp4");
  CHECK(notices().empty());
  CHECK(std::abs(listen(*this, "a.mp4").beep - listen(*this, "clean.mp4").beep) < 0.002);
}

TEST_CASE_FIXTURE(Studio, "Y4M says that it leaves the audio out, and a GIF need not") {
  make_card(0.2, kBeep + std::string("in.mkv"));
  run("--input in.mkv --out a.y4m");
  CHECK_HAS(notices(), "the audio of 'in.mkv' is left out");
  run("--input in.mkv --out a.gif");
  CHECK(notices().empty());
}

}  // namespace
}  // namespace hazegen::test
