// The open outputs of one clip, and the picture that each takes from a rendered frame.
#pragma once

#include <array>
#include <mutex>
#include <vector>

#include "clip/clip_source.h"

namespace hazegen {

/// What the renderer made of one frame. Pictures that no output needs are empty.
struct RenderedFrame {
  FrameStamp stamp;
  std::array<Picture, kRoleCount> pictures;  ///< By OutputRole.
  SharedExrOrigin exr_origin;

  const Picture& operator[](OutputRole role) const { return pictures[static_cast<size_t>(role)]; }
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
  Picture flow_texture(const Picture& flow, const PixelFormat& format) const;

  ColourTags canvas_tags_;
  std::int64_t first_number_;
  std::vector<Output> outputs_;
  Notify notify_;
  double flow_range_;             ///< In widths, as is the next.
  mutable double flow_peak_ = 0;  ///< The largest displacement written to a PNG so far.
  mutable std::mutex peak_mutex_;
};

}  // namespace hazegen
