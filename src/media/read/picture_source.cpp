#include "media/read/picture_source.h"

#include <vector>

#include "files/file_pattern.h"
#include "hazegen/error.h"
#include "media/read/decoder.h"
#include "media/read/demuxer.h"
#include "media/read/frame_import.h"
#include "media/read/picture_file.h"

namespace hazegen {
namespace {

std::shared_ptr<const AVFrame> decode_picture_file(const av::Demuxer& file) {
  const std::string failure = file.failure() + ": cannot decode a frame";
  const av::CodecContext decoder = av::open_decoder(*file.streams().front(), file.failure());
  const av::Packet packet = av::read_picture(file.io(), decoder->codec_id);
  av::check(avcodec_send_packet(decoder.get(), packet.get()), failure);
  av::check(avcodec_send_packet(decoder.get(), nullptr), failure);
  av::Frame frame = av::make_frame();
  if (!av::received(avcodec_receive_frame(decoder.get(), frame.get()), failure)) {
    throw Error(file.failure() + ": it has no frames");
  }
  if (frame->decode_error_flags != 0 || (frame->flags & AV_FRAME_FLAG_CORRUPT) != 0) {
    throw Error(failure + ": the file is damaged or truncated");
  }
  av::check_size({frame->width, frame->height}, file.failure());
  frame->sample_aspect_ratio = {1, 1};  // Viewers take no notice of a picture's pixel densities.
  return frame;
}

InputInfo describe_picture_file(const AVFrame& frame, Rate rate) {
  InputInfo info{
      .picture = av::describe_frame(frame), .rate = rate, .ticks_per_second = rate.numerator};
  PixelFormat& format = info.picture.format;
  if (format.model == ColourModel::kYuv) {
    format = {.model = ColourModel::kRgb, .depth = format.depth, .alpha = format.alpha};
  }
  return info;
}

class StillSource final : public FrameSource {
 public:
  StillSource(const av::Demuxer& file, Rate rate)
      : frame_(decode_picture_file(file)), info_(describe_picture_file(*frame_, rate)) {
    info_.is_still = info_.has_one_frame = true;
    info_.is_pipe = !file.io().file().seekable();
  }

  const InputInfo& info() const override { return info_; }

  std::optional<StoredFrame> next() override {
    if (!frame_) return {};
    return StoredFrame{0, info_.rate.time_of(1),
                       [frame = std::move(frame_)] { return av::import_frame(*frame); }};
  }

  bool seek(double /*time*/) override { return false; }

 private:
  std::shared_ptr<const AVFrame> frame_;
  InputInfo info_;
};

class SequenceSource final : public FrameSource {
 public:
  SequenceSource(const std::string& path, FilePattern pattern, const ReaderOptions& options)
      : pattern_(std::move(pattern)), stop_(options.stop) {
    const std::vector<std::int64_t> numbers = pattern_.existing_numbers();
    if (numbers.empty()) throw Error(cannot_read(path) + ": no file has such a name");
    const av::Demuxer first(pattern_.path_of(numbers.front()), stop_);
    if (!first.is_picture())
      throw Error(cannot_read(path) + ": only still pictures make a sequence");
    count_ = numbers.back() - numbers.front() + 1;
    info_ = describe_picture_file(*decode_picture_file(first), options.sequence_rate);
    info_.is_sequence = true;
    info_.end = info_.rate.time_of(count_);
    info_.first_file_number = numbers.front();
  }

  const InputInfo& info() const override { return info_; }

  std::optional<StoredFrame> next() override {
    if (next_ >= count_) return {};
    const std::string path = pattern_.path_of(info_.first_file_number + next_);
    return StoredFrame{info_.rate.time_of(next_++), info_.rate.time_of(1), [path, stop = stop_] {
                         return av::import_frame(*decode_picture_file(av::Demuxer(path, stop)));
                       }};
  }

  bool seek(double time) override {
    next_ = static_cast<std::int64_t>(time * info_.rate.per_second());
    return true;
  }

 private:
  FilePattern pattern_;
  std::stop_token stop_;
  InputInfo info_;
  std::int64_t count_ = 0;
  std::int64_t next_ = 0;
};

}  // namespace

std::unique_ptr<FrameSource> open_picture_files(const std::string& path,
                                                const ReaderOptions& options) {
  std::optional<FilePattern> pattern = FilePattern::parse_input(path);
  if (!pattern) return nullptr;
  return std::make_unique<SequenceSource>(path, std::move(*pattern), options);
}

std::unique_ptr<FrameSource> open_probed_picture(std::unique_ptr<av::Demuxer> file,
                                                 const ReaderOptions& options) {
  return std::make_unique<StillSource>(*file, options.sequence_rate);
}

}  // namespace hazegen
