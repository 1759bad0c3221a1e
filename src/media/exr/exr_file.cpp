#include "media/exr/exr_file.h"

#include <Iex.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>

#include <algorithm>
#include <climits>

namespace hazegen {

bool ExrStream::read(char* bytes, int count) {
  if (count < 0 || position_ > bytes_.size() || bytes_.size() - position_ < size_t(count)) {
    throw Iex::InputExc("it ends early");
  }
  position_ += bytes_.copy(bytes, count, position_);
  return position_ < bytes_.size();
}

ExrWindow ExrWindow::blank(const Imath::Box2i& box, const PixelFormat& format) {
  const Picture picture = Picture::allocate(size_of(box), format);
  for (int i = 0; i < format.planes(); ++i) {
    std::fill_n(picture.planes[i].data, picture.planes[i].stride * picture.size.height, 0);
  }
  return {picture, box};
}

Imf::Slice ExrWindow::slice(int plane, Imf::PixelType type) const {
  return Imf::Slice::Make(type, picture.planes[plane].data, box, picture.format.bytes_per_sample(),
                          picture.planes[plane].stride);
}

void ExrWindow::paste_into(const ExrWindow& other) const {
  const Imath::Box2i both(
      {std::max(box.min.x, other.box.min.x), std::max(box.min.y, other.box.min.y)},
      {std::min(box.max.x, other.box.max.x), std::min(box.max.y, other.box.max.y)});
  if (both.isEmpty()) return;
  const auto overlap = [&](const ExrWindow& window) {
    const Imath::V2i corner = both.min - window.box.min;
    return part_of(window.picture, corner.x, corner.y, size_of(both));
  };
  copy_rows(overlap(*this), overlap(other), 0, size_of(both).height);
}

Size size_of(const Imath::Box2i& box) {
  const auto length = [](std::int64_t first, std::int64_t last) {
    return static_cast<int>(std::min<std::int64_t>(last - first + 1, INT_MAX));
  };
  return {length(box.min.x, box.max.x), length(box.min.y, box.max.y)};
}

void read_exr_part(Imf::MultiPartInputFile& file, int part, const Imf::FrameBuffer& buffer) {
  Imf::InputPart input(file, part);
  input.setFrameBuffer(buffer);
  input.readPixels(input.header().dataWindow().min.y, input.header().dataWindow().max.y);
}

}  // namespace hazegen
