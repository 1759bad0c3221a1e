// Animated GIF in one pass. A palette is made from a frame and kept for as long as it fits, so
// that still areas neither flicker nor take space, and no frame waits in memory for it.
#include <algorithm>
#include <climits>
#include <cmath>
#include <span>

#include "media/av/filter_graph.h"
#include "media/av/frame_view.h"
#include "media/write/gif_stream.h"

namespace hazegen {
namespace {

constexpr int kShortestGifDelay = 2;  ///< Browsers show a shorter one for a tenth of a second.

/// The filter remembers every colour that it has met, so it is started afresh this often.
constexpr int kFramesPerColourCache = 50;

std::span<std::uint32_t> bgra_row(const AVFrame& frame, int y) {
  return {reinterpret_cast<std::uint32_t*>(frame.data[0] + y * frame.linesize[0]),
          static_cast<size_t>(frame.width)};
}

int distance_to_palette(std::uint32_t pixel, const AVFrame& palette) {
  int least = INT_MAX;
  for (int y = 0; y < palette.height; ++y) {
    for (const std::uint32_t colour : bgra_row(palette, y)) {
      int distance = colour >> 24 == 0 ? 1 << 20 : 0;
      for (const int shift : {0, 8, 16}) {
        const int difference =
            static_cast<int>(pixel >> shift & 0xff) - static_cast<int>(colour >> shift & 0xff);
        distance += difference * difference;
      }
      least = std::min(least, distance);
    }
  }
  return least;
}

/// The mean squared distance to the palette, over a grid of the frame's visible pixels.
double palette_misfit(const AVFrame& frame, const AVFrame& palette) {
  constexpr int kGrid = 48;
  double total = 0;
  for (int row = 0; row < kGrid; ++row) {
    const auto pixels = bgra_row(frame, (2 * row + 1) * frame.height / (2 * kGrid));
    for (int column = 0; column < kGrid; ++column) {
      const std::uint32_t pixel = pixels[(2 * column + 1) * frame.width / (2 * kGrid)];
      if (pixel >> 24 >= 128) total += distance_to_palette(pixel, palette);
    }
  }
  return total / (kGrid * kGrid);
}

class GifWriter : public Writer {
 public:
  GifWriter(const WriterSetup& setup, OutputFiles& files)
      : muxer_(files.create(setup.format.path), Container::kGif),
        video_(setup, muxer_),
        notify_(setup.notify) {
    muxer_.start();
  }

  void write(const Picture& picture, const FrameStamp& stamp) override {
    const std::int64_t start = std::llround(stamp.time * kGifTicksPerSecond);
    end_ = std::llround((stamp.time + stamp.duration) * kGifTicksPerSecond);
    if (dither_ && start < last_start_ + kShortestGifDelay) {
      notify_("GIF plays at most 50 frames a second, so some are left out");
      return;
    }
    const av::Frame frame = av::to_frame(picture, AV_PIX_FMT_BGRA);
    frame->pts = last_start_ = start;
    const bool fits = palette_ && palette_misfit(*frame, *palette_) <= tolerated_misfit_;
    if (!fits) renew_palette(*frame);
    if (!fits || ++frames_ % kFramesPerColourCache == 0) restart_dither(*frame);
    dither(frame.get());
  }

  void finish() override {
    dither(nullptr);
    muxer_.set_option("final_delay",
                      std::to_string(std::min<std::int64_t>(last_delay(), UINT16_MAX)));
    video_.drain();
    muxer_.finish();
  }

  std::string encoder_arguments() const override { return video_.encoder_arguments(); }

 private:
  std::int64_t last_delay() const {
    return std::max<std::int64_t>(end_ - last_start_, kShortestGifDelay);
  }

  void renew_palette(const AVFrame& frame) {
    palette_ = av::filtered(frame, "palettegen");
    // The encoder takes a return to the first palette for no change, and then compares indices of
    // two palettes. The hidden colour of the transparent entry tells them apart.
    bgra_row(*palette_, palette_->height - 1).back() = ++palettes_ & 0xffffff;
    tolerated_misfit_ = 1.5 * palette_misfit(frame, *palette_) + 4;
  }

  void restart_dither(const AVFrame& frame) {
    if (dither_) dither(nullptr);
    dither_.reset();
    palette_->pts = frame.pts;
    dither_ = av::FilterGraph("paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle",
                              {&frame, palette_.get()}, {1, kGifTicksPerSecond});
    dither_->push(palette_.get(), 1);
    dither_->push(nullptr, 1);
  }

  void dither(const AVFrame* frame) {
    av::FilterGraph& graph = dither_.value();
    graph.push(frame);
    while (av::Frame indexed = graph.pull()) video_.write(std::move(indexed));
  }

  av::Muxer muxer_;
  GifStream video_;
  Notify notify_;
  av::Frame palette_;
  std::uint32_t palettes_ = 0;
  std::int64_t frames_ = 0;
  double tolerated_misfit_ = 0;
  std::optional<av::FilterGraph> dither_;
  std::int64_t last_start_ = 0;
  std::int64_t end_ = 0;
};

}  // namespace

std::unique_ptr<Writer> open_gif_writer(const WriterSetup& setup, OutputFiles& files) {
  return std::make_unique<GifWriter>(setup, files);
}

}  // namespace hazegen
