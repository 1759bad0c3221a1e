// The caller's views, checked before a sample is touched. Each function throws UsageError.
#pragma once

#include <string_view>

#include "hazegen/engine.h"
#include "picture/frame.h"

namespace hazegen {

/// `name` is what the message calls it.
void check_view(std::string_view name, const ConstImageView& view);

/// The same, for a view that must have this size and format.
void check_view(std::string_view name, const ConstImageView& view, Size size,
                const PixelFormat& format);

/// The canvas that all the views of one call agree on.
Canvas checked_canvas(const FrameInputs& inputs, const FrameOutputs& outputs);

}  // namespace hazegen
