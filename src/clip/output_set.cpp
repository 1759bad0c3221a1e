#include "clip/output_set.h"

#include <algorithm>

#include "media/colour/convert.h"
#include "media/colour/recolour.h"

namespace hazegen {
namespace {

/// Compositors take an ST map as red and green, with no blue.
Picture as_rgb(const Picture& st_map) {
  struct Parts {
    Picture red_and_green;
    std::vector<float> zeros;
  };
  const auto parts = std::make_shared<Parts>(Parts{st_map, std::vector<float>(st_map.size.width)});
  const Plane blue{reinterpret_cast<std::uint8_t*>(parts->zeros.data()), 0, st_map.size};
  return {st_map.size, kRgbFloat, {st_map.planes[0], st_map.planes[1], blue}, parts};
}

PictureSpec spec_for(const PlannedOutput& output, const PictureSpec& canvas) {
  switch (output.role) {
    case OutputRole::kFrame: return canvas;
    case OutputRole::kClean: return stored_spec(output.format, canvas);
    case OutputRole::kMask:
      return stored_spec(output.format,
                         {canvas.size, {.model = ColourModel::kGrey}, {}, canvas.pixel_aspect});
    case OutputRole::kStmap: return {canvas.size, kRgbFloat, {}, canvas.pixel_aspect};
    default: return {canvas.size, kVectorFloat, {}, canvas.pixel_aspect};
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
                      .sheet = params.encoding.sheet,
                      .sound = output.role == OutputRole::kFrame ? source.sound() : std::nullopt,
                      .source = output.role == OutputRole::kFrame ? source.range() : std::nullopt,
                      .notify = notify,
                      .stop = stop};
    setup.encoder.threads = threads;
    const bool first_frame_only = output.format.is_single_picture() && !setup.sheet;
    outputs_.push_back({output.role, setup.picture, first_frame_only, open_writer(setup, files)});
  }
}

bool OutputSet::has(OutputRole role) const {
  return std::ranges::count(outputs_, role, &Output::role) > 0;
}

Picture OutputSet::picture_for(const Output& output, const RenderedFrame& rendered) const {
  switch (output.role) {
    case OutputRole::kFrame: return rendered.frame;
    case OutputRole::kClean: return convert({rendered.clean, canvas_tags_}, output.picture);
    case OutputRole::kMask: return convert({recolour(rendered.mask, kMatteFormat)}, output.picture);
    case OutputRole::kStmap: return as_rgb(rendered.st_map);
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
