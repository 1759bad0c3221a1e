#include "bindings/python/native/borrowed_views.h"

#include <algorithm>
#include <climits>

namespace hazegen::python {

ImageView BorrowedViews::borrow(const pybind11::buffer& array, bool writable) {
  const pybind11::buffer_info& buffer = buffers_.emplace_back(array.request(writable));
  const bool has_channels = buffer.ndim == 3;
  const pybind11::ssize_t channels = has_channels ? buffer.shape[2] : 1;
  if ((buffer.ndim != 2 && !has_channels) || channels < 1 || channels > 4) {
    throw UsageError("an image has rows, columns and at most 4 channels");
  }
  // The engine refuses a side that is too long, once it fits in an int.
  const auto side = [&](int axis) {
    return static_cast<int>(std::min<pybind11::ssize_t>(buffer.shape[axis], INT_MAX));
  };
  ImageView view{.size = {side(1), side(0)},
                 .format = {.model = channels < 3 ? ColourModel::kGrey : ColourModel::kRgb,
                            .depth = static_cast<int>(buffer.itemsize * CHAR_BIT),
                            .alpha = channels % 2 == 0}};
  for (int i = 0; i < channels; ++i) {
    view.channels[i] = {static_cast<std::byte*>(buffer.ptr) + i * buffer.strides.back(),
                        buffer.strides[0], buffer.strides[1]};
  }
  return view;
}

}  // namespace hazegen::python
