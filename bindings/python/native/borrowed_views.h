#pragma once

#include <pybind11/pybind11.h>

#include <vector>

#include "hazegen/image.h"

namespace hazegen::python {

/// Views of arrays, with no copy. While this lives, the arrays cannot be freed or resized.
///
/// An array has rows, columns and perhaps channels, of 8-bit, 16-bit or float samples in the
/// machine's byte order. One or two channels are grey, three or four RGB, and the last of an even
/// number is alpha.
class BorrowedViews {
 public:
  ConstImageView read(const pybind11::buffer& array) { return borrow(array, false); }
  ImageView write(const pybind11::buffer& array) { return borrow(array, true); }

 private:
  ImageView borrow(const pybind11::buffer& array, bool writable);

  std::vector<pybind11::buffer_info> buffers_;
};

/// The same two channels as the x and y of a map.
template <class View>
View as_vectors(View view) {
  view.format.model = ColourModel::kVector;
  view.format.alpha = false;
  return view;
}

}  // namespace hazegen::python
