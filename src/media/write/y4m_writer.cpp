// YUV4MPEG2, written straight from the planes. FFmpeg's muxer would copy each frame first.
#include <bit>
#include <cmath>
#include <vector>

#include "media/av/y4m.h"
#include "media/write/writer.h"

namespace hazegen {
namespace {

static_assert(std::endian::native == std::endian::little, "Y4M's samples are little-endian");

std::string y4m_planes_name(const PictureSpec& picture) {
  const PixelFormat& format = picture.format;
  const std::string depth = std::to_string(format.depth);
  if (format.model == ColourModel::kGrey) return format.depth == 8 ? "mono" : "mono" + depth;
  if (format.alpha) return "444alpha";
  constexpr const char* kSubsamplings[] = {"444", "422", "420"};
  std::string name = kSubsamplings[format.chroma_shift_x + format.chroma_shift_y];
  if (format.depth > 8) return name + "p" + depth;
  if (name != "420") return name;
  if (picture.tags.siting == ChromaSiting::kLeft) return "420mpeg2";
  return picture.tags.siting == ChromaSiting::kCentre ? "420jpeg" : "420paldv";
}

std::string y4m_header(const PictureSpec& picture, Rate rate) {
  using std::to_string;
  std::string header =
      "YUV4MPEG2 W" + to_string(picture.size.width) + " H" + to_string(picture.size.height) + " F" +
      to_string(rate.numerator) + ":" + to_string(rate.denominator) + " Ip A" +
      to_string(picture.pixel_aspect.numerator) + ":" +
      to_string(picture.pixel_aspect.denominator) + " C" + y4m_planes_name(picture) +
      " XCOLORRANGE=" + (picture.format.full_range ? "FULL" : "LIMITED");
  if (picture.format.model == ColourModel::kYuv &&
      picture.tags.matrix != assumed_matrix(picture.size)) {
    header.append(" ").append(kY4mMatrixField).append(to_string(picture.tags.matrix));
  }
  return header + "\n";
}

class Y4mWriter : public Writer {
 public:
  Y4mWriter(const WriterSetup& setup, OutputFiles& files)
      : file_(files.create(setup.format.path)), rate_(setup.rate), notify_(setup.notify) {
    const std::string header = y4m_header(setup.picture, setup.rate);
    file_.write(header.data(), header.size());
  }

  void write(const Picture& picture, const FrameStamp& stamp) override {
    if (std::abs(stamp.duration * rate_.per_second() - 1) > 0.25) {
      notify_(
          "Y4M has no variable frame rate, so the frames are evenly spaced; "
          "--fps keeps their timing instead");
    }
    static constexpr std::string_view kMarker = "FRAME\n";
    pieces_.assign({{const_cast<char*>(kMarker.data()), kMarker.size()}});
    for (int i = 0; i < picture.format.planes(); ++i) {
      const Plane& plane = picture.planes[i];
      const size_t row_bytes = plane.size.width * picture.format.bytes_per_sample();
      if (std::cmp_equal(plane.stride, row_bytes)) {
        pieces_.push_back({plane.data, row_bytes * plane.size.height});
        continue;
      }
      for (int y = 0; y < plane.size.height; ++y) pieces_.push_back({plane.row(y), row_bytes});
    }
    file_.write(pieces_);
  }

  void finish() override { file_.close(); }

 private:
  File file_;
  Rate rate_;
  Notify notify_;
  std::vector<iovec> pieces_;
};

}  // namespace

std::unique_ptr<Writer> open_y4m_writer(const WriterSetup& setup, OutputFiles& files) {
  return std::make_unique<Y4mWriter>(setup, files);
}

}  // namespace hazegen
