#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "media/still/picture_kind.h"
#include "picture/picture_spec.h"

namespace hazegen {

struct StillOptions {
  bool is_lenient = false;    ///< Whether a JPEG decoder's warning is passed over.
  bool is_depth_map = false;  ///< Whether signed or 32-bit samples keep their values, as floats.
};

/// Reads a JPEG, PNG, TIFF, WebP, HEIC or AVIF through libvips, on the calling thread. It names the
/// loader, so no other is ever tried. Throws Error, beginning with `failure`.
class StillDecoder {
 public:
  /// `file` outlives the decoder.
  StillDecoder(std::string_view file, const std::string& failure, StillOptions options = {});
  ~StillDecoder();

  /// In milliseconds, for each frame of an animated WebP. Empty for a still.
  const std::vector<int>& delays() const { return delays_; }

  /// The size and the format of the frames, which takes no decoding.
  PictureSpec spec() const;

  /// The next frame: upright RGB or grey, with straight alpha unless it is float light.
  TaggedPicture next();

 private:
  struct Pipeline;

  std::unique_ptr<Pipeline> pipeline_;
  std::vector<int> delays_;
  int frames_read_ = 0;
};

}  // namespace hazegen
