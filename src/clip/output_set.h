// The open outputs of one clip, and the picture that each takes from a rendered frame.
#pragma once

#include <vector>

#include "clip/clip_source.h"

namespace hazegen {

/// What the renderer made of one frame. Pictures that no output needs are empty.
struct RenderedFrame {
  FrameStamp stamp;
  Picture frame;
  Picture clean;
  Picture flow;  ///< These five are as in FrameOutputs.
  Picture st_map;
  Picture mask;
  Picture tilt;
  Picture blur;
  SharedExrOrigin exr_origin;
};

class OutputSet {
 public:
  /// A frame's pictures, one for each output; empty where there is nothing left to write.
  using Pending = std::vector<Picture>;

  OutputSet(const Params& params, const ClipSource& source, OutputFiles& files, int threads,
            const std::stop_token& stop, const Notify& notify);

  bool has(OutputRole role) const;
  std::string encoder_arguments() const { return outputs_.front().writer->encoder_arguments(); }

  /// Converts a frame for each output, and writes it to those that take frames in any order.
  /// Several threads may call it at once.
  Pending begin_writing(const RenderedFrame& rendered) const;
  /// Writes the rest. Frames come here in order.
  void end_writing(const Pending& pending, const FrameStamp& stamp) const;
  /// Completes every file, which leaves them to be committed.
  void finish() const;

 private:
  struct Output {
    OutputRole role;
    PictureSpec picture;
    bool first_frame_only;
    std::unique_ptr<Writer> writer;
  };

  Picture picture_for(const Output& output, const RenderedFrame& rendered) const;

  ColourTags canvas_tags_;
  std::int64_t first_number_;
  std::vector<Output> outputs_;
};

}  // namespace hazegen
