// MP4, MOV, MKV and WebM: the frames, and the input's other tracks and metadata beside them.
#include "hazegen/text.h"
#include "media/colour/resample.h"
#include "media/write/source_metadata.h"
#include "media/write/source_tracks.h"
#include "media/write/video_stream.h"

namespace hazegen {
namespace {

PictureSpec coded_spec(const WriterSetup& setup) {
  PictureSpec coded = setup.picture;
  coded.size = coded_size(setup.format, coded.size);
  return coded;
}

std::unique_ptr<av::Demuxer> open_source(const WriterSetup& setup) {
  return setup.source ? std::make_unique<av::Demuxer>(setup.source->path, setup.stop) : nullptr;
}

class VideoWriter : public Writer {
 public:
  VideoWriter(const WriterSetup& setup, OutputFiles& files)
      : coded_(coded_spec(setup)),
        notify_(setup.notify),
        input_(open_source(setup)),
        muxer_(files.create(setup.format.path), setup.format.container),
        video_(setup, coded_, setup.ticks_per_second, muxer_,
               input_ ? av::mastering_to_keep(*input_, setup) : av::MasteringData{}) {
    if (coded_.size != setup.picture.size) {
      setup.notify(std::string(codec_name(setup.format.codec)) + " needs an even size, so " +
                   quote(setup.format.path) + " is " + format_size(coded_.size) + " and not " +
                   format_size(setup.picture.size) + ": its last column or row is repeated");
    }
    if (input_) carry_source(setup);
    muxer_.start();
  }

  void write(const Picture& picture, const FrameStamp& stamp) override {
    Picture coded = picture.size == coded_.size ? picture : extended(picture, coded_.size);
    // VP9 subsamples the colour beside its alpha, which the renderer does not.
    if (video_.encoder().pix_fmt == AV_PIX_FMT_YUVA420P) {
      coded = resample(coded, {.size = coded.size, .chroma_shift_x = 1, .chroma_shift_y = 1});
    }
    end_ = stamp.time + stamp.duration;
    const av::Frame frame = av::frame_for(video_.encoder(), coded);
    frame->pts = video_.to_ticks(stamp.time);
    video_.write(*frame, video_.to_ticks(end_) - frame->pts);
    if (tracks_) tracks_->copy_until(end_);
  }

  void finish() override {
    video_.drain();
    if (tracks_) tracks_->finish(end_, notify_);
    muxer_.finish();
  }

  std::string encoder_arguments() const override { return video_.encoder_arguments(); }

 private:
  void carry_source(const WriterSetup& setup) {
    std::vector<std::string> left_out;
    tracks_.emplace(*input_, setup.source.value(), muxer_, left_out);
    av::copy_metadata(*input_, setup, muxer_, video_.stream(), left_out);
    if (left_out.empty()) return;
    notify_("left out of " + quote(setup.format.path) + ": " +
            join(std::vector<std::string_view>(left_out.begin(), left_out.end()), "; "));
  }

  PictureSpec coded_;
  Notify notify_;
  std::unique_ptr<av::Demuxer> input_;
  av::Muxer muxer_;
  av::VideoStream video_;
  std::optional<av::SourceTracks> tracks_;
  double end_ = 0;
};

}  // namespace

std::unique_ptr<Writer> open_video_writer(const WriterSetup& setup, OutputFiles& files) {
  return std::make_unique<VideoWriter>(setup, files);
}

}  // namespace hazegen
