#include "kernels/sampling/grid_warp.h"

#include "kernels/sampling/alpha.h"
#include "kernels/sampling/sideways_blur.h"
#include "kernels/simd/arithmetic.h"
#include "kernels/simd/samples.h"

namespace hazegen {
namespace {

constexpr int kRed = 0;
constexpr int kGreen = 1;
constexpr int kBlue = 2;

/// Textures are numbered as the planes are, but for this one.
constexpr int kCoarseLuma = -1;

Picture columns_of(const Picture& picture, Columns columns) {
  return part_of(picture, columns.first, 0, {columns.count, picture.size.height});
}

const Pyramid& pyramid_of(const Source& source, int texture) {
  return texture == kCoarseLuma ? source.coarse_luma.value() : source.planes[texture];
}

}  // namespace

GridWarp::GridWarp(const FramePlan& plan, const Source& source, Backdrop backdrop,
                   const Picture& frame, Columns columns, int plane, bool disperses)
    : plan_(plan),
      source_(source),
      backdrop_{std::move(backdrop.source),
                frame.format.plane_size({0, backdrop.top}, plane).height},
      format_(frame.format),
      levels_(format_),
      disperses_(disperses && plan.params().optics.dispersion > 0 &&
                 format_.model != ColourModel::kGrey),
      frame_(columns_of(frame, columns)),
      original_(columns_of(source.picture, columns)),
      background_(columns_of(source.background(), columns)),
      columns_{format_.plane_size({columns.first, 0}, plane).width,
               frame_.planes[plane].size.width},
      sampler_(plan, format_.is_chroma(plane) ? 1 << format_.chroma_shift_x : 1),
      colours_(RgbRow(columns_.count).channels),
      own_(columns_.count),
      reflected_(RgbRow(columns_.count).channels),
      luma_(columns_.count),
      dispersed_luma_(columns_.count),
      alphas_(format_.alpha ? columns_.count : 0),
      alpha_(columns_.count),
      weighing_(source.plate && format_.alpha ? columns_.count : 0) {}

/// The colour whose displacement a plane takes. Luma follows green.
int GridWarp::channel_of(int plane) const {
  if (!disperses_) return kGreen;
  if (format_.model == ColourModel::kRgb) return plane;
  return plane == 1 ? kBlue : plane == 2 ? kRed : kGreen;
}

float GridWarp::scale_of(int channel) const { return dispersion_scale(plan_.params(), channel); }

/// The level of black.
float GridWarp::zero_of(int plane) const {
  return format_.is_chroma(plane) ? levels_.neutral : levels_.black;
}

/// The level of `tint-colour`, above that of black.
float GridWarp::tint_level(int plane) const {
  const auto [r, g, b] = plan_.params().plume.tint_colour;
  const double luma = format_.kr * r + (1 - format_.kr - format_.kb) * g + format_.kb * b;
  const std::array yuv{luma * levels_.luma_range, (b - luma) * levels_.cb_range,
                       (r - luma) * levels_.cr_range};
  const bool is_rgb = format_.model == ColourModel::kRgb;
  return static_cast<float>(is_rgb ? std::array{r, g, b}[plane] * levels_.luma_range : yuv[plane]);
}

void GridWarp::write(int first, int last, int y, const FlowRow& flow) {
  y_ = y;
  flow_ = flow;
  if (format_.alpha) sample_alphas();
  // The cubic's ringing below 0 would show the colour of a clear pixel.
  if (format_.has_straight_alpha()) clamp_at_zero(alpha_);
  sample_colours(first, std::min(last, format_.colour_planes()));
  for (int plane = first; plane < last; ++plane) {
    const bool is_alpha = plane == format_.colour_planes();
    if (!is_alpha) unpremultiply_and_tint(plane, colours_[plane]);
    finish(plane, is_alpha ? alpha_ : colours_[plane]);
  }
}

/// Samples the textures from `first` on, one into each of the rows.
void GridWarp::sample(int first, int channel, std::span<Row> rows) {
  const auto look = [&](const Source& source, const RowPositions& positions, const float* sigma,
                        std::span<const Row> out) {
    std::array<SampledPlane, kMostSampledPlanes> planes;
    for (size_t i = 0; i < rows.size(); ++i)
      planes[i] = {pyramid_of(source, first + static_cast<int>(i)).levels(), out[i]};
    sampler_.sample({planes.data(), rows.size()}, positions, sigma, flow_.blur);
  };
  RowPositions positions{y_, columns_, flow_.dx, flow_.dy, scale_of(channel)};
  look(source_, positions, flow_.sigma, rows);
  if (flow_.mirror.cover) {
    positions.dy = flow_.mirror.dy;
    positions.y -= backdrop_.top;
    look(backdrop_.source ? *backdrop_.source : source_, positions, flow_.mirror.sigma, reflected_);
    for (size_t i = 0; i < rows.size(); ++i) {
      mix_towards(plan_.target, Gain::of(reflected_[i]), Gain::of(flow_.mirror.cover),
                  columns_.count, rows[i]);
    }
  }
  if (!flow_.sideways_sigma) return;
  blur_sideways(plan_.target, flow_.sideways_sigma, columns_.count, plan_.params().optics.edge,
                rows, std::span(reflected_).first<2>());
}

// One alpha must hold all three colours, so it is the most that any of them sees. Otherwise a
// fringe that lies outside green's edge would be lost.
void GridWarp::sample_alphas() {
  auto& alphas = alphas_.channels;
  sample(format_.colour_planes(), kGreen, {disperses_ ? &alphas[kGreen] : &alpha_, 1});
  if (!disperses_) return;
  for (const int channel : {kRed, kBlue}) {
    sample(format_.colour_planes(), channel, {&alphas[channel], 1});
    max_rows(plan_.target, Gain::of(channel == kRed ? alphas[kGreen] : alpha_),
             Gain::of(alphas[channel]), columns_.count, alpha_);
  }
}

/// With straight alpha this gives level·alpha as if the channel had the frame's alpha: where it
/// sees less, the rest is black.
void GridWarp::sample_channel(int texture, int plane, int channel, Row& values) {
  sample(texture, channel, {&values, 1});
  if (!format_.has_straight_alpha() || zero_of(plane) == 0) return;
  add_difference(plan_.target, values, Gain{zero_of(plane)}, alphas_.channels[channel], alpha_,
                 columns_.count, values);
}

void GridWarp::sample_colours(int first, int last) {
  if (!disperses_) return sample(first, kGreen, std::span(colours_).subspan(first, last - first));
  const int luma = format_.is_subsampled() ? kCoarseLuma : 0;
  if (format_.is_chroma(last - 1)) sample_channel(luma, 0, kGreen, luma_);
  for (int plane = first; plane < last; ++plane) {
    Row& colour = colours_[plane];
    sample_channel(plane, plane, channel_of(plane), colour);
    if (!format_.is_chroma(plane)) continue;
    // Blue is luma plus Cb, so Cb also takes on the change in luma at blue's place; so does Cr.
    sample_channel(luma, 0, channel_of(plane), dispersed_luma_);
    const Gain gain{(plane == 1 ? levels_.cb_range : levels_.cr_range) / levels_.luma_range};
    add_difference(plan_.target, colour, gain, luma_, dispersed_luma_, columns_.count, colour);
  }
}

/// Divides by straight alpha, and adds the plumes' tint.
void GridWarp::unpremultiply_and_tint(int plane, float* levels) {
  const Target target = plan_.target;
  const int width = columns_.count;
  if (format_.has_straight_alpha()) {
    load_row(target, background_, plane, y_, own_);
    unpremultiply(target, alpha_, clear_alpha(format_), own_, width, levels);
  }
  if (flow_.tint.uniform == 0) return;
  const bool fades = format_.alpha && format_.premultiplied;
  const Gain cover = fades ? Gain{1 / format_.top_level(), alpha_} : Gain{1};
  add_rows(target, cover * tint_level(plane), Gain{zero_of(plane)}, width, own_);
  mix_towards(target, Gain::of(own_), flow_.tint, width, levels);
}

void GridWarp::clamp_at_zero(float* values) const {
  max_rows(plan_.target, Gain::of(values), Gain{0}, columns_.count, values);
}

/// Adds to the picture as much as shows of the change in the background, from the plate to
/// `levels`.
void GridWarp::composite(int plane, float* levels) {
  const Target target = plan_.target;
  const int width = columns_.count;
  const Gain open =
      Gain::of(source_.plate->openness[plane].planes[0].row<float>(y_) + columns_.first);
  const Row& plate = reflected_[0];
  load_row(target, background_, plane, y_, plate);
  load_row(target, original_, plane, y_, own_);
  if (!format_.has_straight_alpha() || plane == format_.colour_planes()) {
    add_difference(target, own_, open, plate, levels, width, levels);
    if (format_.has_straight_alpha()) clamp_at_zero(levels);
    return;
  }
  // Each colour is weighed by its own alpha.
  const auto& [own_alpha, plate_alpha, weighed] = weighing_.channels;
  load_row(target, original_, format_.colour_planes(), y_, own_alpha);
  load_row(target, background_, format_.colour_planes(), y_, plate_alpha);
  multiply_rows(target, Gain::of(own_), Gain::of(own_alpha), width, weighed);
  multiply_rows(target, Gain::of(plate), Gain::of(plate_alpha), width, plate);
  multiply_rows(target, Gain::of(levels), Gain::of(alpha_), width, levels);
  add_difference(target, weighed, open, plate, levels, width, levels);
  add_difference(target, own_alpha, open, plate_alpha, alpha_, width, own_alpha);
  unpremultiply(target, own_alpha, clear_alpha(format_), own_, width, levels);
}

void GridWarp::finish(int plane, float* levels) {
  const Target target = plan_.target;
  const int width = columns_.count;
  if (source_.plate) composite(plane, levels);
  if (format_.has_straight_alpha() || format_.is_float()) {
    load_row(target, original_, plane, y_, own_);
    restore_unmoved(target, flow_, own_, width, levels);
  }
  store_row(target, levels, frame_, plane, y_);
}

}  // namespace hazegen
