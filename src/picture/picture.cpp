#include "picture/picture.h"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <new>
#include <vector>

namespace hazegen {

Picture Picture::allocate(Size size, const PixelFormat& format) {
  static constexpr std::align_val_t kAlignment{kRowAlignment};
  Picture picture{.size = size, .format = format};
  std::array<size_t, 5> offsets{};
  for (int i = 0; i < format.planes(); ++i) {
    Plane& plane = picture.planes[i];
    plane.size = format.plane_size(size, i);
    plane.stride = round_up(plane.size.width, kRowAlignment) * format.bytes_per_sample();
    offsets[i + 1] = offsets[i] + static_cast<size_t>(plane.stride) * plane.size.height;
  }
  // FFmpeg's vector code may read a little past the last row.
  void* const memory = ::operator new(offsets[format.planes()] + kRowAlignment, kAlignment);
  picture.storage.reset(memory, [](void* samples) { ::operator delete(samples, kAlignment); });
  for (int i = 0; i < format.planes(); ++i) {
    picture.planes[i].data = static_cast<std::uint8_t*>(memory) + offsets[i];
  }
  return picture;
}

ImageView view_of(const Picture& picture) { return view_of(picture, 0, picture.format); }

ConstImageView view_of(const SharedPicture& picture) {
  return picture ? ConstImageView(view_of(*picture), picture) : ConstImageView();
}

ImageView view_of(const Picture& picture, int first, const PixelFormat& format) {
  ImageView view{picture.size, format};
  for (int i = 0; i < format.planes(); ++i) {
    const Plane& plane = picture.planes[first + i];
    view.channels[i] = {reinterpret_cast<std::byte*>(plane.data), plane.stride,
                        format.bytes_per_sample()};
  }
  return view;
}

Picture part_of(const Picture& picture, int left, int top, Size size) {
  Picture part = picture;
  part.size = size;
  for (int i = 0; i < picture.format.planes(); ++i) {
    const Size skipped = picture.format.plane_size({left, top}, i);
    Plane& plane = part.planes[i];
    plane.data = plane.row(skipped.height) + skipped.width * picture.format.bytes_per_sample();
    plane.size = picture.format.plane_size(size, i);
  }
  return part;
}

void copy_rows(const Plane& from, const Plane& to, int bytes_per_sample, int first, int last) {
  const size_t bytes = static_cast<size_t>(to.size.width) * bytes_per_sample;
  for (int y = first; y < last; ++y) std::memcpy(to.row(y), from.row(y), bytes);
}

void copy_rows(const Picture& from, const Picture& to, int first, int last) {
  for (int i = 0; i < to.format.planes(); ++i) {
    const int shift = to.format.is_chroma(i) ? to.format.chroma_shift_y : 0;
    copy_rows(from.planes[i], to.planes[i], to.format.bytes_per_sample(), first >> shift,
              (last + shift) >> shift);
  }
}

struct PicturePool::Spares {
  std::mutex mutex;
  std::vector<Picture> pictures;
};

PicturePool::PicturePool() : spares_(std::make_shared<Spares>()) {}

Picture PicturePool::acquire(Size size, const PixelFormat& format) const {
  Picture owner;
  {
    const std::lock_guard lock(spares_->mutex);
    // The newest is the likeliest to be in the cache.
    std::vector<Picture>& spares = spares_->pictures;
    const auto found = std::find_if(spares.rbegin(), spares.rend(), [&](const Picture& spare) {
      return spare.size == size && spare.format == format;
    });
    if (found != spares.rend()) {
      owner = std::move(*found);
      spares.erase(std::prev(found.base()));
    }
  }
  if (!owner.storage) owner = Picture::allocate(size, format);

  Picture lent = owner;
  lent.storage.reset(owner.storage.get(), [spares = spares_, owner](void* /*samples*/) {
    const std::lock_guard lock(spares->mutex);
    spares->pictures.push_back(owner);
  });
  return lent;
}

}  // namespace hazegen
