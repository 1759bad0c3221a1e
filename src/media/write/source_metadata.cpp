#include "media/write/source_metadata.h"

extern "C" {
#include <libavutil/spherical.h>
#include <libavutil/stereo3d.h>
}

#include <algorithm>

#include "hazegen/text.h"
#include "media/av/ffmpeg_versions.h"
#include "media/write/timecode.h"

namespace hazegen::av {
namespace {

using SideData = std::span<const std::uint8_t>;

/// The input's video. A container and a bitstream can hold the same kinds of side data.
struct SourceVideo {
  const AVStream& stream;
  const AVFrame* first_frame;

  SourceVideo(const Demuxer& input, const WriterSetup& setup)
      : stream(*input.main_video()), first_frame(setup.source.value().first_frame.get()) {}

  SideData of_frame(AVFrameSideDataType type) const {
    return first_frame ? side_data(*first_frame, type) : SideData();
  }

  SideData find(AVPacketSideDataType in_stream, AVFrameSideDataType in_frame) const {
    const SideData found = side_data(stream, in_stream);
    return found.empty() ? of_frame(in_frame) : found;
  }

  MasteringData mastering() const {
    return {find(AV_PKT_DATA_MASTERING_DISPLAY_METADATA, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA),
            find(AV_PKT_DATA_CONTENT_LIGHT_LEVEL, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL)};
  }
};

/// Only tags that are known are kept, since cameras put a position under many names.
const char* tags_to_keep(Container container) {
  switch (container) {
    case Container::kMp4:
      return "creation_time,date,title,artist,album,comment,copyright,genre,keywords,description";
    case Container::kMov:
      return "creation_time,date,title,artist,album,comment,copyright,genre,keywords,make,model";
    default:
      return "creation_time,date,date_recorded,date_released,title,artist,album,comment,copyright,"
             "genre,keywords,description,make,model";
  }
}

/// Those that are written anew, or that describe the input's file and not its content.
constexpr const char* kTagsOfTheFile =
    "major_brand,minor_version,compatible_brands,encoder,software,duration,timecode,reel_name,"
    "creationdate,modification_date";

/// In lower case, and without what iPhones put before the usual names.
std::string plain_key(const char* key) {
  constexpr std::string_view kApplePrefix = "com.apple.quicktime.";
  const std::string lower = to_lower(key);
  return lower.starts_with(kApplePrefix) ? lower.substr(kApplePrefix.size()) : lower;
}

bool holds_stereo_layout(const AVStereo3D& stereo, Container container) {
  const bool is_inverted = (stereo.flags & AV_STEREO3D_FLAG_INVERT) != 0;
  // In the other layouts, the haze moves the two eyes' rows, columns or frames into each other.
  const bool has_two_halves =
      stereo.type == AV_STEREO3D_SIDEBYSIDE || stereo.type == AV_STEREO3D_TOPBOTTOM;
  return has_two_halves && container != Container::kMov &&
         (container != Container::kMp4 || !is_inverted);
}

class MetadataCopier {
 public:
  MetadataCopier(const Demuxer& input, const WriterSetup& setup, Muxer& muxer, AVStream& video,
                 std::vector<std::string>& left_out)
      : input_(input),
        source_(input, setup),
        range_(setup.source.value()),
        container_(muxer.container()),
        output_(muxer.format()),
        video_(video),
        left_out_(left_out) {}

  void copy_tags() {
    const AVDictionary* const tags = input_.format().metadata;
    // Where MXF and iPhones keep their dates.
    set_tag(output_.metadata, "creation_time", find_tag(tags, "modification_date"));
    set_tag(output_.metadata, "creation_time", find_tag(source_.stream.metadata, "creation_time"));
    set_tag(output_.metadata, "date", find_tag(tags, "com.apple.quicktime.creationdate"));

    constexpr int kMostNamed = 6;
    bool has_location = false;
    int others = 0;
    std::string names;
    for (const AVDictionaryEntry* tag = nullptr;
         (tag = av_dict_get(tags, "", tag, AV_DICT_IGNORE_SUFFIX)) != nullptr;) {
      const std::string key = plain_key(tag->key);
      if (is_listed(key, tags_to_keep(container_))) {
        set_tag(output_.metadata, key.c_str(), tag->value);
      } else if (key.find("location") != std::string::npos) {
        has_location = true;
      } else if (!is_listed(key, kTagsOfTheFile) && !is_translation(key) &&
                 ++others <= kMostNamed) {
        names.append(names.empty() ? "" : ", ") += quote(key);
      }
    }
    if (has_location) left_out_.emplace_back("the location");
    if (others > kMostNamed) names += " and " + std::to_string(others - kMostNamed) + " more";
    if (others > 0) left_out_.push_back((others == 1 ? "the tag " : "the tags ") + names);
  }

  void copy_timecode_and_reel() {
    std::string timecode = find_anywhere("timecode");
    if (timecode.empty() && source_.first_frame) {
      timecode = find_tag(source_.first_frame->metadata, "timecode");
      // MPEG-2 always has one, which starts from 0 unless it was set.
      if (timecode.starts_with("00:00:00")) timecode.clear();
    }
    if (!timecode.empty()) {
      const AVStream& stream = source_.stream;
      const double first_frame =
          stream.start_time == AV_NOPTS_VALUE
              ? 0
              : static_cast<double>(stream.start_time) * av_q2d(stream.time_base);
      timecode = timecode_after(timecode, timecode_rate(), range_.start - first_frame,
                                video_.avg_frame_rate);
      if (timecode.empty()) left_out_.emplace_back("the timecode");
    }
    const std::string reel = find_anywhere("reel_name");
    for (AVDictionary** tags : {&output_.metadata, &video_.metadata}) {
      set_tag(*tags, "timecode", timecode);
      set_tag(*tags, "reel_name", reel);
    }
    // MOV keeps the reel in its timecode track.
    const bool holds_reel =
        container_ != Container::kMp4 && (container_ != Container::kMov || !timecode.empty());
    if (!reel.empty() && !holds_reel) left_out_.emplace_back("the reel name");
  }

  void copy_chapters() {
    const AVFormatContext& format = input_.format();
    const auto to_output = [&](std::int64_t ticks, AVRational time_base) {
      const double time = static_cast<double>(ticks) * av_q2d(time_base) - range_.start;
      return std::llround(std::clamp(time, 0.0, range_.duration.value_or(kMaxDuration)) * 1e3);
    };
    for (const AVChapter* chapter : std::span(format.chapters, format.nb_chapters)) {
      const std::int64_t start = to_output(chapter->start, chapter->time_base);
      const std::int64_t end = to_output(chapter->end, chapter->time_base);
      const double time = static_cast<double>(chapter->start) * av_q2d(chapter->time_base);
      const bool is_marker = chapter->end == chapter->start && time >= range_.start &&
                             time < range_.start + range_.duration.value_or(kMaxDuration);
      if (end > start || is_marker) add_chapter(start, end, find_tag(chapter->metadata, "title"));
    }
  }

  void copy_layout() {
    const SideData sphere = source_.find(AV_PKT_DATA_SPHERICAL, AV_FRAME_DATA_SPHERICAL);
    if (!sphere.empty()) {
      const auto projection =
          reinterpret_cast<const AVSphericalMapping*>(sphere.data())->projection;
      keep_layout(container_ != Container::kMov && projection <= AV_SPHERICAL_EQUIRECTANGULAR_TILE,
                  AV_PKT_DATA_SPHERICAL, sphere, "the spherical mapping");
    }
    const SideData eyes = source_.find(AV_PKT_DATA_STEREO3D, AV_FRAME_DATA_STEREO3D);
    const auto* const stereo = reinterpret_cast<const AVStereo3D*>(eyes.data());
    if (!eyes.empty() && stereo->type != AV_STEREO3D_2D) {
      keep_layout(holds_stereo_layout(*stereo, container_), AV_PKT_DATA_STEREO3D, eyes,
                  "the stereo 3D layout");
    }
  }

  /// What belongs to single frames is never carried.
  void name_lost_side_data(bool is_hdr) {
    const std::pair<bool, const char*> kinds[] = {
        {!is_hdr && !source_.mastering().empty(), "the HDR mastering data"},
        {!side_data(source_.stream, AV_PKT_DATA_DOVI_CONF).empty(), "the Dolby Vision data"},
        {!source_.of_frame(AV_FRAME_DATA_DYNAMIC_HDR_PLUS).empty(), "the HDR10+ data"},
        {!source_.of_frame(AV_FRAME_DATA_A53_CC).empty(), "the closed captions"}};
    for (const auto& [is_lost, name] : kinds) {
      if (is_lost) left_out_.emplace_back(name);
    }
  }

 private:
  static bool is_listed(std::string_view key, const char* list) {
    return std::ranges::count(split(list, ','), key) > 0;
  }

  /// FFmpeg repeats a MOV's tags under their language, as in "title-eng".
  bool is_translation(const std::string& key) const {
    const size_t dash = key.rfind('-');
    return dash != std::string::npos &&
           !find_tag(input_.format().metadata, key.substr(0, dash).c_str()).empty();
  }

  /// On the video, on the file, or on another track.
  std::string find_anywhere(const char* key) const {
    std::string value = find_tag(source_.stream.metadata, key);
    if (value.empty()) value = find_tag(input_.format().metadata, key);
    for (const AVStream* stream : input_.streams()) {
      if (value.empty()) value = find_tag(stream->metadata, key);
    }
    return value;
  }

  AVRational timecode_rate() const {
    for (const AVStream* stream : input_.streams()) {
      if (stream->codecpar->codec_tag == kTimecodeTag && stream->avg_frame_rate.num > 0)
        return stream->avg_frame_rate;
    }
    return av_guess_frame_rate(&input_.format(), input_.main_video(), nullptr);
  }

  void add_chapter(std::int64_t start_ms, std::int64_t end_ms, const std::string& title) {
    output_.chapters = static_cast<AVChapter**>(
        allocated(av_realloc_array(output_.chapters, output_.nb_chapters + 1, sizeof(AVChapter*))));
    auto* const chapter = static_cast<AVChapter*>(allocated(av_malloc(sizeof(AVChapter))));
    output_.chapters[output_.nb_chapters++] = chapter;
    *chapter = {
        .id = output_.nb_chapters, .time_base = {1, 1000}, .start = start_ms, .end = end_ms};
    // MP4 and MOV skip a chapter that has no title.
    set_tag(chapter->metadata, "title", title.empty() ? std::to_string(chapter->id) : title);
  }

  void keep_layout(bool is_held, AVPacketSideDataType type, SideData data,
                   const std::string& name) {
    if (range_.is_cropped) {
      left_out_.push_back(name + ", which the crop makes untrue");
    } else if (is_held) {
      add_side_data(video_, type, data);
    } else {
      left_out_.push_back(name);
    }
  }

  const Demuxer& input_;
  SourceVideo source_;
  const SourceRange& range_;
  Container container_;
  AVFormatContext& output_;
  AVStream& video_;
  std::vector<std::string>& left_out_;
};

}  // namespace

MasteringData mastering_to_keep(const Demuxer& input, const WriterSetup& setup) {
  return setup.picture.tags.is_hdr() ? SourceVideo(input, setup).mastering() : MasteringData{};
}

void copy_metadata(const Demuxer& input, const WriterSetup& setup, Muxer& muxer, AVStream& video,
                   std::vector<std::string>& left_out) {
  MetadataCopier copier(input, setup, muxer, video, left_out);
  copier.copy_timecode_and_reel();
  copier.copy_chapters();
  copier.copy_layout();
  copier.name_lost_side_data(setup.picture.tags.is_hdr());
  copier.copy_tags();
}

}  // namespace hazegen::av
