#include "media/write/writer.h"

namespace hazegen {

std::unique_ptr<Writer> open_writer(const WriterSetup& setup, OutputFiles& files) {
  if (setup.format.holds_one_picture()) return open_picture_writer(setup, files);
  if (setup.format.container == Container::kY4m) return open_y4m_writer(setup, files);
  if (setup.format.container == Container::kGif) return open_gif_writer(setup, files);
  return open_video_writer(setup, files);
}

}  // namespace hazegen
