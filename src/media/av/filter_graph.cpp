#include "media/av/filter_graph.h"

extern "C" {
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
}

#include <array>

#include "hazegen/error.h"
#include "media/av/ffmpeg_versions.h"

namespace hazegen::av {
namespace {

constexpr std::string_view kFilterFailure = "cannot filter a frame";

bool is_audio(const AVFrame& frame) { return frame.nb_samples > 0; }

}  // namespace

std::string layout_name(const AVChannelLayout& layout) {
  std::array<char, 512> name{};
  av_channel_layout_describe(&layout, name.data(), name.size());
  return name.data();
}

std::string source_description(const AVFrame& frame) {
  using std::to_string;
  if (is_audio(frame)) {
    return "abuffer=sample_rate=" + to_string(frame.sample_rate) +
           ":sample_fmt=" + to_string(frame.format) +
           ":channel_layout=" + layout_name(frame.ch_layout);
  }
  return "buffer=video_size=" + to_string(frame.width) + "x" + to_string(frame.height) +
         ":pix_fmt=" + to_string(frame.format) + colour_options(frame);
}

FilterGraph::FilterGraph(const std::string& filters, std::initializer_list<const AVFrame*> examples,
                         AVRational time_base, int threads)
    : graph_(allocated(avfilter_graph_alloc())), time_base_(time_base) {
  graph_->nb_threads = threads;
  std::string text = "sws_flags=accurate_rnd+full_chroma_int+bitexact;";
  std::string labels;
  int inputs = 0;
  for (const AVFrame* example : examples) {
    const std::string label = "[in" + std::to_string(inputs++) + "]";
    text += source_description(*example) + ":time_base=" + std::to_string(time_base.num) + "/" +
            std::to_string(time_base.den) + label + ";";
    labels += label;
  }
  text += labels + filters + (is_audio(**examples.begin()) ? ",abuffersink" : ",buffersink");
  check(avfilter_graph_parse_ptr(graph_.get(), text.c_str(), nullptr, nullptr, nullptr),
        kFilterFailure);
  // Filters are listed as they were written, until configuring adds conversions.
  sources_.assign(graph_->filters, graph_->filters + inputs);
  sink_ = graph_->filters[graph_->nb_filters - 1];
  check(avfilter_graph_config(graph_.get(), nullptr), kFilterFailure);
}

void FilterGraph::push(const AVFrame* frame, size_t input) {
  check(av_buffersrc_write_frame(sources_[input], frame), kFilterFailure);
}

Frame FilterGraph::pull() {
  Frame frame = make_frame();
  if (!received(av_buffersink_get_frame(sink_, frame.get()), kFilterFailure)) return nullptr;
  if (frame->pts != AV_NOPTS_VALUE) {
    frame->pts = av_rescale_q(frame->pts, av_buffersink_get_time_base(sink_), time_base_);
  }
  return frame;
}

Frame filtered(const AVFrame& frame, const std::string& filters) {
  FilterGraph graph(filters, {&frame});
  graph.push(&frame);
  graph.push(nullptr);
  Frame result = graph.pull();
  if (!result) throw Error(std::string(kFilterFailure) + " with " + filters);
  return result;
}

}  // namespace hazegen::av
