#include "clip/output_set.h"

#include <algorithm>

#include "media/colour/convert.h"

namespace hazegen {
namespace {

PictureSpec spec_for(const PlannedOutput& output, const PictureSpec& canvas) {
  switch (output.role) {
    case OutputRole::kFrame:
    case OutputRole::kClean:
    case OutputRole::kTilt: return stored_spec(output.format, canvas);
    case OutputRole::kMask:
      return stored_spec(output.format,
                         {canvas.size, {.model = ColourModel::kGrey}, {}, canvas.pixel_aspect});
    case OutputRole::kBlur: return {canvas.size, kGreyFloat, {}, canvas.pixel_aspect};
    default: return {canvas.size, kVectorFloat, {}, canvas.pixel_aspect};
  }
}

}  // namespace

OutputSet::OutputSet(const Params& params, const ClipSource& source, OutputFiles& files,
                     int threads, const std::stop_token& stop, const Notify& notify)
    : canvas_tags_(source.canvas().tags), first_number_(source.first_number()) {
  const std::vector<PlannedOutput>& plan = source.outputs();
  for (const PlannedOutput& output : plan) {
    const OutputFormat& format = output.format;
    files.prepare(format.pattern ? format.pattern->path_of(first_number_) : format.path);
  }
  for (const PlannedOutput& output : plan) {
    WriterSetup setup{.format = output.format,
                      .picture = spec_for(output, source.canvas()),
                      .encoder = output.encoder,
                      .rate = source.schedule().rate(),
                      .is_rate_chosen = params.clip.fps.has_value(),
                      .ticks_per_second = source.schedule().ticks_per_second(),
                      .sheet = params.encoding.sheet,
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
    case OutputRole::kFrame: return convert({rendered.frame, canvas_tags_}, output.picture);
    case OutputRole::kClean: return convert({rendered.clean, canvas_tags_}, output.picture);
    case OutputRole::kTilt: return convert({rendered.tilt, canvas_tags_}, output.picture);
    // Its values are no colours, and stay as they are.
    case OutputRole::kMask: return convert({rendered.mask, output.picture.tags}, output.picture);
    case OutputRole::kStmap: return rendered.st_map;
    case OutputRole::kBlur: return rendered.blur;
    default: return rendered.flow;
  }
}

OutputSet::Pending OutputSet::begin_writing(const RenderedFrame& rendered) const {
  Pending pending(outputs_.size());
  for (size_t i = 0; i < outputs_.size(); ++i) {
    const Output& output = outputs_[i];
    if (output.first_frame_only && rendered.stamp.number != first_number_) continue;
    pending[i] = picture_for(output, rendered);
    if (output.writer->needs_order()) continue;
    FrameStamp stamp = rendered.stamp;
    if (canvas_tags_.is_light && shows_frames(output.role)) stamp.exr_origin = rendered.exr_origin;
    output.writer->write(std::exchange(pending[i], {}), stamp);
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
