#include "clip/output_set.h"

#include <algorithm>
#include <cmath>

#include "clip/flow_picture.h"
#include "hazegen/text.h"
#include "media/colour/convert.h"

namespace hazegen {
namespace {

PictureSpec spec_for(const PlannedOutput& output, const PictureSpec& canvas) {
  const auto shaped = [&](const PixelFormat& format) {
    return PictureSpec{canvas.size, format, {}, canvas.pixel_aspect};
  };
  const std::optional<PixelFormat>& drawn = spec_of(output.role).format;
  if (!drawn) return stored_spec(output.format, canvas);
  if (output.kind() == OutputKind::kMatte) return stored_spec(output.format, shaped(kGrey8));
  const bool is_texture = output.format.container == Container::kPng;
  return is_texture ? stored_spec(output.format, shaped(kRgb8)) : shaped(*drawn);
}

}  // namespace

OutputSet::OutputSet(const Params& params, const ClipSource& source, OutputFiles& files,
                     int threads, const std::stop_token& stop, const Notify& notify)
    : canvas_tags_(source.canvas().tags),
      first_number_(source.first_number()),
      notify_(notify),
      flow_range_(params.encoding.flow_range) {
  const std::vector<PlannedOutput>& plan = source.outputs();
  for (const PlannedOutput& output : plan) {
    const OutputFormat& format = output.format;
    files.prepare(format.pattern ? format.pattern->path_of(first_number_) : format.path);
  }
  for (const PlannedOutput& output : plan) {
    const bool carries_source =
        output.role == OutputRole::kFrame && output.format.codec != Codec::kAuto;
    WriterSetup setup{.format = output.format,
                      .picture = spec_for(output, source.canvas()),
                      .encoder = output.encoder,
                      .rate = source.schedule().rate(),
                      .is_rate_chosen = params.clip.fps.has_value(),
                      .ticks_per_second = source.schedule().ticks_per_second(),
                      .sheet = params.encoding.sheet,
                      .source = carries_source ? source.range() : std::nullopt,
                      .is_reshaped = source.is_reshaped(),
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
  const Picture& drawn = rendered[output.role];
  const PictureSpec& stored = output.picture;
  switch (spec_of(output.role).kind) {
    case OutputKind::kFrames: return convert({drawn, canvas_tags_}, stored);
    // Its values are no colours, and stay as they are.
    case OutputKind::kMatte: return convert({drawn, stored.tags}, stored);
    default: return stored.format.is_float() ? drawn : flow_texture(drawn, stored.format);
  }
}

Picture OutputSet::flow_texture(const Picture& flow, const PixelFormat& format) const {
  const double peak = largest_displacement(flow) / flow.size.width;
  {
    const std::lock_guard lock(peak_mutex_);
    flow_peak_ = std::max(flow_peak_, peak);
  }
  return flow_as_colours(flow, flow_range_ * flow.size.width, format);
}

OutputSet::Pending OutputSet::begin_writing(const RenderedFrame& rendered) const {
  Pending pending(outputs_.size());
  for (size_t i = 0; i < outputs_.size(); ++i) {
    const Output& output = outputs_[i];
    if (output.first_frame_only && rendered.stamp.number != first_number_) continue;
    pending[i] = picture_for(output, rendered);
    if (output.writer->needs_order()) continue;
    FrameStamp stamp = rendered.stamp;
    if (canvas_tags_.is_light && spec_of(output.role).kind == OutputKind::kFrames)
      stamp.exr_origin = rendered.exr_origin;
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
  constexpr double kRounding = 1e-5;  // A sine's crest may be the range itself.
  if (flow_peak_ <= flow_range_ * (1 + kRounding)) return;
  const double scale = std::pow(10, 1 - std::floor(std::log10(flow_peak_)));
  notify_("the flow passes --flow-range, and so is clipped in the PNG; --flow-range " +
          format_number(std::ceil(flow_peak_ * scale) / scale) + " holds it");
}

}  // namespace hazegen
