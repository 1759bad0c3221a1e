#pragma once

#include <string_view>

namespace hazegen {

/// The formats that libvips or OpenEXR reads. kHeif is a HEIC or an AVIF that is not animated.
enum class PictureKind { kOther, kJpeg, kPng, kTiff, kWebp, kHeif, kExr };

/// Enough of a file's first bytes for `picture_kind`.
inline constexpr size_t kSignatureBytes = 64;

/// Goes by the signature, and loads no library.
PictureKind picture_kind(std::string_view head);

}  // namespace hazegen
