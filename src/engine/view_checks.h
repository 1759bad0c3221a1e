// The caller's views, checked before a sample is touched. Each function throws UsageError.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "hazegen/engine.h"
#include "picture/frame.h"

namespace hazegen {

struct NamedOutput {
  std::string_view name;  ///< What messages call it.
  const ImageView& view;
  std::optional<PixelFormat> format;  ///< Nothing for a picture, which has the canvas's.
};

/// Every view of the outputs, pictures first.
std::array<NamedOutput, 10> list_outputs(const FrameOutputs& outputs);

/// `name` is what the message calls it.
void check_view(std::string_view name, const ConstImageView& view);

/// The same, for a view that must have this size and format.
void check_view(std::string_view name, const ConstImageView& view, Size size,
                const PixelFormat& format);

/// The same, for a view that is written.
void check_output(std::string_view name, const ImageView& view, Size size,
                  const PixelFormat& format);

/// The canvas that all the views of one call agree on.
Canvas checked_canvas(const FrameInputs& inputs, const FrameOutputs& outputs);

}  // namespace hazegen
