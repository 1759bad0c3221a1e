// The pictures that a frame is made with, beside its input: three mattes and the overlay.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "hazegen/engine.h"
#include "media/read/video_reader.h"

namespace hazegen {

/// Every name that the parameters give to read from, the input's included.
std::vector<std::string> input_names(const Params& params);

/// The side inputs at one time. Those that the look lacks are empty.
struct SidePictures {
  LazyPicture mask;
  LazyPicture holdout;
  LazyPicture depth;
  LazyPicture overlay;

  /// Converts the pictures, which any thread may do.
  FrameInputs beside(const ConstImageView& image) const;
};

class SideInputs {
 public:
  /// Mattes cover the whole input, and are framed as it is. The overlay keeps its size, and gets
  /// the canvas's colours. Throws UsageError or Error.
  SideInputs(const Params& params, const PictureSpec& canvas, const Framing& framing,
             const ReaderOptions& options);

  /// The frames that show at `time`, or the last. Going back in time reads the files again.
  SidePictures at(double time, Access access = Access::kInOrder);

 private:
  std::unique_ptr<VideoReader> mask_;
  std::unique_ptr<VideoReader> holdout_;
  std::unique_ptr<VideoReader> depth_;
  std::unique_ptr<VideoReader> overlay_;
};

}  // namespace hazegen
