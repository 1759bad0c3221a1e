#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "media/av/ffmpeg.h"

extern "C" {
#include <libavfilter/avfilter.h>
}

namespace hazegen::av {

/// A chain of libavfilter's filters. No user's text may go into its description.
class FilterGraph {
 public:
  /// The first filter takes as many inputs as there are `examples` of their frames. Timestamps are
  /// in `time_base`, both going in and coming out.
  FilterGraph(const std::string& filters, std::initializer_list<const AVFrame*> examples,
              AVRational time_base = {1, 1}, int threads = 1);

  /// Null ends the input.
  void push(const AVFrame* frame, size_t input = 0);
  /// Null when no frame is ready.
  Frame pull();

 private:
  std::unique_ptr<AVFilterGraph, Free<avfilter_graph_free>> graph_;
  std::vector<AVFilterContext*> sources_;
  AVFilterContext* sink_ = nullptr;
  AVRational time_base_;
};

/// The result of filters that give one frame for one.
Frame filtered(const AVFrame& frame, const std::string& filters);

/// Such as "stereo".
std::string layout_name(const AVChannelLayout& layout);

/// What a graph's source is told of its frames. Frames for which this differs need another graph.
std::string source_description(const AVFrame& frame);

}  // namespace hazegen::av
