// The specification of a frame: one pixel at a time, in double precision, with no tables. It shares
// no maths with the kernels, which the tests hold to it.
#pragma once

#include <functional>

#include "core/frame.h"
#include "core/timeline.h"

namespace hazegen::reference {

/// Calls a function once for each of so many rows, on any threads.
using ForEachRow = std::function<void(int rows, const std::function<void(int row)>&)>;

void render(const Moment& moment, const Canvas& canvas, const FrameInputs& inputs,
            const FrameOutputs& outputs, const ForEachRow& for_each_row);

}  // namespace hazegen::reference
