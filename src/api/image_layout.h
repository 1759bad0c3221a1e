// The caller's buffers, checked before a sample is touched.
#pragma once

#include <cstddef>
#include <span>

#include "core/frame.h"
#include "hazegen/renderer.h"
#include "media/interleaved.h"

namespace hazegen {

/// Throws UsageError for a size, depth or stride that cannot be.
Canvas canvas_for(const ImageLayout& layout);

/// Takes a layout that canvas_for did. Throws UsageError unless the buffer holds a whole image.
InterleavedImage view_buffer(const ImageLayout& layout, std::span<const std::byte> buffer);

}  // namespace hazegen
