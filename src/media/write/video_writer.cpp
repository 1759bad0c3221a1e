// MP4, MOV, MKV and WebM: the frames, and the input's sound beside them.
#include "hazegen/text.h"
#include "media/colour/resample.h"
#include "media/write/sound.h"
#include "media/write/video_stream.h"

namespace hazegen {
namespace {

PictureSpec coded_spec(const WriterSetup& setup) {
  PictureSpec coded = setup.picture;
  coded.size = coded_size(setup.format, coded.size);
  return coded;
}

class VideoWriter : public Writer {
 public:
  VideoWriter(const WriterSetup& setup, OutputFiles& files)
      : coded_(coded_spec(setup)),
        muxer_(files.create(setup.format.path), setup.format.container),
        video_(setup, coded_, setup.ticks_per_second, muxer_) {
    if (coded_.size != setup.picture.size) {
      setup.notify(std::string(codec_name(setup.format.codec)) + " needs an even size, so " +
                   quote(setup.format.path) + " is " + format_size(coded_.size) + " and not " +
                   format_size(setup.picture.size) + ": its last column or row is repeated");
    }
    if (setup.sound) sound_.emplace(*setup.sound, muxer_, setup.notify, setup.stop);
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
    if (sound_) sound_->copy_until(end_);
  }

  void finish() override {
    video_.drain();
    if (sound_) sound_->finish(end_);
    muxer_.finish();
  }

  std::string encoder_arguments() const override { return video_.encoder_arguments(); }

 private:
  PictureSpec coded_;
  av::Muxer muxer_;
  av::VideoStream video_;
  std::optional<av::Sound> sound_;
  double end_ = 0;
};

}  // namespace

std::unique_ptr<Writer> open_video_writer(const WriterSetup& setup, OutputFiles& files) {
  return std::make_unique<VideoWriter>(setup, files);
}

}  // namespace hazegen
