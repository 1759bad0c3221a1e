#include "clip/output_set.h"

#include <algorithm>

#include "media/convert.h"
#include "media/recolour.h"

namespace hazegen {
namespace {

/// Where each pixel was taken from, as compositors count it: 0 to 1 from the bottom left corner.
Picture st_map(const Picture& flow) {
  Picture map = Picture::allocate(flow.size, kFlowFormat);
  const auto width = static_cast<float>(flow.size.width);
  const auto height = static_cast<float>(flow.size.height);
  for (int y = 0; y < flow.size.height; ++y) {
    const float* const dx = flow.planes[0].row<float>(y);
    const float* const dy = flow.planes[1].row<float>(y);
    auto* const s = map.planes[0].row<float>(y);
    auto* const t = map.planes[1].row<float>(y);
    for (int x = 0; x < flow.size.width; ++x) {
      s[x] = (static_cast<float>(x) + 0.5F + dx[x]) / width;
      t[x] = 1 - (static_cast<float>(y) + 0.5F + dy[x]) / height;
    }
    std::fill_n(map.planes[2].row<float>(y), flow.size.width, 0.F);
  }
  return map;
}

PictureSpec spec_for(const PlannedOutput& output, const PictureSpec& canvas) {
  switch (output.role) {
    case OutputRole::kFrame: return canvas;
    case OutputRole::kClean: return stored_spec(output.format, canvas);
    case OutputRole::kMask:
      return stored_spec(output.format,
                         {canvas.size, {.model = ColourModel::kGrey}, {}, canvas.pixel_aspect});
    default: return {canvas.size, kFlowFormat, {}, canvas.pixel_aspect};
  }
}

}  // namespace

OutputSet::OutputSet(const Params& params, const std::vector<PlannedOutput>& plan,
                     const ClipSource& source, OutputFiles& files, int threads,
                     const std::stop_token& stop, const Notify& notify)
    : canvas_tags_(source.canvas().tags), first_number_(source.first_number()) {
  for (const PlannedOutput& output : plan) {
    const OutputFormat& format = output.format;
    files.prepare(format.pattern ? format.pattern->path_of(first_number_) : format.path);
  }
  for (const PlannedOutput& output : plan) {
    WriterSetup setup{.format = output.format,
                      .picture = spec_for(output, source.canvas()),
                      .encoder = output.encoder,
                      .rate = source.schedule().rate(),
                      .ticks_per_second = source.schedule().ticks_per_second(),
                      .sheet = params.sheet,
                      .sound = output.role == OutputRole::kFrame ? source.sound() : std::nullopt,
                      .notify = notify,
                      .stop = stop};
    setup.encoder.threads = threads;
    const bool first_frame_only = output.format.is_single_picture() && !setup.sheet;
    outputs_.push_back({output.role, setup.picture, first_frame_only, open_writer(setup, files)});
  }
}

bool OutputSet::needs_clean() const {
  return std::ranges::count(outputs_, OutputRole::kClean, &Output::role) > 0;
}

bool OutputSet::needs_flow() const { return outputs_.back().role >= OutputRole::kMask; }

Picture OutputSet::picture_for(const Output& output, const RenderedFrame& rendered) const {
  switch (output.role) {
    case OutputRole::kFrame: return rendered.frame;
    case OutputRole::kClean: return convert({rendered.clean, canvas_tags_}, output.picture);
    case OutputRole::kMask:
      return convert({recolour(plane_as_grey(rendered.flow, 2), kMatteFormat)}, output.picture);
    case OutputRole::kStmap: return st_map(rendered.flow);
    default: return rendered.flow;
  }
}

OutputSet::Pending OutputSet::begin_writing(const RenderedFrame& rendered) const {
  Pending pending(outputs_.size());
  for (size_t i = 0; i < outputs_.size(); ++i) {
    const Output& output = outputs_[i];
    if (output.first_frame_only && rendered.stamp.number != first_number_) continue;
    pending[i] = picture_for(output, rendered);
    if (!output.writer->needs_order())
      output.writer->write(std::exchange(pending[i], {}), rendered.stamp);
  }
  return pending;
}

void OutputSet::end_writing(const Pending& pending, const FrameStamp& stamp) const {
  for (size_t i = 0; i < outputs_.size(); ++i) {
    if (pending[i].storage) outputs_[i].writer->write(pending[i], stamp);
  }
}

void OutputSet::finish() const {
  for (const Output& output : outputs_) output.writer->finish();
}

}  // namespace hazegen
