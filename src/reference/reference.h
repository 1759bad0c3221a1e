// The specification of a frame: one pixel at a time, in double precision, with no tables. It shares
// no maths with the kernels, which the tests hold to it.
#pragma once

#include <functional>

#include "hazegen/moment.h"
#include "picture/frame.h"

namespace hazegen::reference {

/// Calls a function once for each of so many rows, on any threads.
using ForEachRow = std::function<void(int rows, const std::function<void(int row)>&)>;

void render(const Moment& moment, const Canvas& canvas, const InputPictures& inputs,
            const OutputPictures& outputs, const MapViews& maps, const ForEachRow& for_each_row);

}  // namespace hazegen::reference
