#include "media/read/picture_source.h"

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <vector>

#include "files/file_pattern.h"
#include "media/read/demuxer.h"
#include "media/read/picture_file.h"
#include "media/still/still_decoder.h"

namespace hazegen {
namespace {

/// All of a file or a pipe, from its start, with the codec that FFmpeg takes it for.
PictureFile read_probed_file(const av::Demuxer& demuxer) {
  constexpr int kStep = 1 << 20;
  PictureFile file{.failure = demuxer.failure()};
  AVIOContext* const io = demuxer.io().context();
  avio_seek(io, 0, SEEK_SET);
  for (int count = kStep; count == kStep;) {
    const size_t size = file.bytes.size();
    file.bytes.resize(size + kStep);
    count = avio_read(io, reinterpret_cast<unsigned char*>(&file.bytes[size]), kStep);
    file.bytes.resize(size + std::max(count, 0));
  }
  demuxer.io().rethrow();
  if (picture_kind(file.bytes) == PictureKind::kOther) {
    if (!demuxer.is_picture()) throw Error(file.failure + ": only still pictures make a sequence");
    file.codec = demuxer.streams().front()->codecpar->codec_id;
  }
  return file;
}

PictureKind kind_by_signature(const File& file) {
  return picture_kind(file.read_at(0, kSignatureBytes));
}

PictureFile read_whole(const File& file) { return {file.read_at(0, file.size()), file.failure()}; }

PictureFile read_picture_file(const std::string& path, const std::stop_token& stop) {
  const File file = File::open_to_read(path, stop);
  if (kind_by_signature(file) == PictureKind::kOther) {
    return read_probed_file(av::Demuxer(path, stop));
  }
  return read_whole(file);
}

InputInfo describe_pictures(const TaggedPicture& first, Rate rate) {
  return {.picture = first.spec(),
          .rate = rate,
          .ticks_per_second = rate.numerator,
          .is_picture_file = true};
}

StoredFrame decoded_frame(double time, double duration, TaggedPicture image) {
  return {time, duration, [image = std::move(image)] { return image; }};
}

class StillSource final : public FrameSource {
 public:
  StillSource(TaggedPicture image, Rate rate, bool is_pipe)
      : info_(describe_pictures(image, rate)),
        frame_(decoded_frame(0, rate.time_of(1), std::move(image))) {
    info_.is_still = info_.has_one_frame = true;
    info_.is_pipe = is_pipe;
  }

  const InputInfo& info() const override { return info_; }
  std::optional<StoredFrame> next() override { return std::exchange(frame_, {}); }
  bool seek(double /*time*/) override { return false; }

 private:
  InputInfo info_;
  std::optional<StoredFrame> frame_;
};

/// A WebP, which may be animated. Each frame builds on the one before.
class WebpSource final : public FrameSource {
 public:
  WebpSource(PictureFile file, Rate still_rate, bool is_pipe)
      : file_(std::move(file)),
        decoder_(file_.bytes, file_.failure),
        upcoming_(decoder_.next()),
        info_(describe_pictures(*upcoming_, still_rate)) {
    info_.is_pipe = is_pipe;
    const std::vector<int>& delays = decoder_.delays();
    info_.is_still = info_.has_one_frame = delays.empty();
    if (delays.empty()) return;
    std::vector<int> sorted = delays;
    std::ranges::sort(sorted);
    const int usual = std::clamp(sorted[sorted.size() / 2], 1, static_cast<int>(kTicks / kMinFps));
    const int common = std::gcd(kTicks, usual);
    info_.rate = {kTicks / common, usual / common};
    info_.ticks_per_second = kTicks;
    info_.end = std::accumulate(delays.begin(), delays.end(), 0.0) / kTicks;
  }

  const InputInfo& info() const override { return info_; }

  std::optional<StoredFrame> next() override {
    const std::vector<int>& delays = decoder_.delays();
    if (!upcoming_ && next_ < delays.size()) upcoming_ = decoder_.next();
    if (!upcoming_) return {};
    const double start = elapsed_ / kTicks;
    const double delay = delays.empty() ? kTicks * info_.rate.time_of(1) : delays[next_++];
    elapsed_ += delay;
    return decoded_frame(start, delay / kTicks, std::exchange(upcoming_, {}).value());
  }

  bool seek(double /*time*/) override { return false; }

 private:
  static constexpr int kTicks = 1000;  ///< In a second.

  PictureFile file_;
  StillDecoder decoder_;
  std::optional<TaggedPicture> upcoming_;
  InputInfo info_;
  size_t next_ = 0;
  double elapsed_ = 0;  ///< In ticks.
};

/// Each file is decoded by the thread that needs it.
class SequenceSource final : public FrameSource {
 public:
  SequenceSource(const std::string& path, FilePattern pattern, ReaderOptions options)
      : pattern_(std::move(pattern)), options_(std::move(options)) {
    const std::vector<std::int64_t> numbers = pattern_.existing_numbers();
    if (numbers.empty()) throw Error(cannot_read(path) + ": no file has such a name");
    refuse_camera_raw(pattern_.path_of(numbers.front()));
    count_ = numbers.back() - numbers.front() + 1;
    first_ = decode_member(pattern_.path_of(numbers.front()), options_);
    info_ = describe_pictures(*first_, options_.sequence_rate);
    info_.is_sequence = true;
    info_.end = info_.rate.time_of(count_);
    info_.first_file_number = numbers.front();
  }

  const InputInfo& info() const override { return info_; }

  std::optional<StoredFrame> next() override {
    if (next_ >= count_) return {};
    const std::int64_t index = next_++;
    const double duration = info_.rate.time_of(1);
    std::optional<TaggedPicture> first = std::exchange(first_, {});
    if (first && index == 0) return decoded_frame(0, duration, std::move(*first));
    return StoredFrame{info_.rate.time_of(index), duration,
                       [path = pattern_.path_of(info_.first_file_number + index),
                        options = options_] { return decode_member(path, options); }};
  }

  bool seek(double time) override {
    next_ = static_cast<std::int64_t>(time * info_.rate.per_second());
    return true;
  }

 private:
  static TaggedPicture decode_member(const std::string& path, const ReaderOptions& options) {
    TaggedPicture image = decode_picture(read_picture_file(path, options.stop), options);
    image.tags.is_one_of_many = true;
    return image;
  }

  FilePattern pattern_;
  ReaderOptions options_;
  InputInfo info_;
  std::optional<TaggedPicture> first_;
  std::int64_t count_ = 0;
  std::int64_t next_ = 0;
};

/// Motion JPEG and animated PNG begin as stills do, and FFmpeg's probe tells them apart.
bool may_be_video(PictureKind kind) {
  return kind == PictureKind::kJpeg || kind == PictureKind::kPng;
}

std::unique_ptr<FrameSource> open_one_file(PictureFile file, const ReaderOptions& options,
                                           bool is_pipe) {
  const Rate rate = options.sequence_rate;
  if (picture_kind(file.bytes) == PictureKind::kWebp) {
    return std::make_unique<WebpSource>(std::move(file), rate, is_pipe);
  }
  return std::make_unique<StillSource>(decode_picture(std::move(file), options), rate, is_pipe);
}

}  // namespace

std::unique_ptr<FrameSource> open_picture_files(const std::string& path,
                                                const ReaderOptions& options) {
  if (std::optional<FilePattern> pattern = FilePattern::parse_input(path)) {
    return std::make_unique<SequenceSource>(path, std::move(*pattern), options);
  }
  std::error_code ignored;
  if (path == kStandardStream || !std::filesystem::is_regular_file(path, ignored)) return nullptr;
  refuse_camera_raw(path);
  const File file = File::open_to_read(path, options.stop);
  const PictureKind kind = kind_by_signature(file);
  if (kind == PictureKind::kOther || may_be_video(kind)) return nullptr;
  return open_one_file(read_whole(file), options, false);
}

std::optional<InputInfo> peek_still(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return {};
  const File file = File::open_to_read(path, {});
  const PictureKind kind = kind_by_signature(file);
  if (kind == PictureKind::kOther || kind == PictureKind::kExr) return {};
  if (may_be_video(kind) && !av::Demuxer(path, {}).is_picture()) return {};
  try {
    const PictureFile whole = read_whole(file);
    const StillDecoder decoder(whole.bytes, whole.failure);
    InputInfo info{.picture = decoder.spec(), .is_picture_file = true};
    info.is_still = info.has_one_frame = decoder.delays().empty();
    return info;
  } catch (const Error&) {
    return {};  // Another decoder may take it.
  }
}

std::unique_ptr<FrameSource> open_probed_picture(std::unique_ptr<av::Demuxer> file,
                                                 const ReaderOptions& options) {
  return open_one_file(read_probed_file(*file), options, !file->io().file().seekable());
}

}  // namespace hazegen
