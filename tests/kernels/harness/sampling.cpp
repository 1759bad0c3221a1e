#include <cstring>
#include <optional>

#include "kernels/sampling/layout.h"
#include "kernels/sampling/rgb_writer.h"
#include "kernels/sampling/source.h"
#include "reference/clean_plate.h"
#include "reference/pixels.h"
#include "reference/pyramid.h"
#include "tests/kernels/harness/harness.h"

namespace hazegen::test {
namespace {

std::string name_of(const PixelFormat& format) {
  constexpr std::array kModels{"YUV", "RGB", "grey"};
  return std::string(kModels[static_cast<size_t>(format.model)]) + (format.alpha ? "A" : "") +
         (format.is_subsampled() ? " 4:2:0 " : " ") +
         (format.is_float() ? "float" : std::to_string(format.depth));
}

/// Two close values may round to neighbouring levels.
double rounding_of(const PixelFormat& format) { return format.is_float() ? kSumError : 1; }

/// A way to look at a texture.
struct Looking {
  std::string name;
  float swing = 0;  ///< How far, in pixels. Lanes that look far apart cannot share their loads.
  float sigma = 0;  ///< The most round blur. With any, the pyramid is built and timed too.
  float blur = 0;   ///< How much of the horizontal blur is mixed in.
  Stage::Values values;
};

void compare_sampler(Harness& harness, Size size, const PixelFormat& format, Looking looking) {
  looking.values.insert(looking.values.begin(),
                        {{"input", "-"},
                         {"haze", "none"},
                         {"blur", "0.02"},
                         {"blur-shape", looking.sigma > 0 ? "round" : "horizontal"}});
  const Stage stage({size, format}, looking.values);
  const Picture picture = noise_picture(size, format);
  const Picture flow = noise_picture(size, kRgbFloat);
  const auto flow_row = [&](int plane, int y) { return flow.planes[plane].row<float>(y); };
  for_each_pixel(size, [&](int x, int y) {
    const float phase = 0.05f * static_cast<float>(x) + 0.3f * static_cast<float>(y);
    flow_row(0, y)[x] = looking.swing * std::sin(phase);
    flow_row(1, y)[x] = looking.swing * std::cos(1.3f * phase);
    flow_row(2, y)[x] = looking.sigma * std::max(std::sin(0.7f * phase), 0.0f);
  });

  const auto exact = [&](const Picture& out) {
    const reference::Frame frame = stage.frame();
    const auto texel = [&](int x, int y) { return reference::level(picture, 0, x, y); };
    const reference::Pyramid pyramid(frame, reference::Grid<double>::of(size, rows_in_order, texel),
                                     1, frame.params.optics.edge, looking.sigma > 0);
    for_each_pixel(size, [&](int x, int y) {
      const reference::Vec2 point{1.0 * x + flow_row(0, y)[x], 1.0 * y + flow_row(1, y)[x]};
      reference::set_level(out, 0, x, y, pyramid.sample(point, flow_row(2, y)[x], looking.blur));
    });
  };
  std::optional<Source> source;
  const auto kernel = [&](Target target, const Picture& out) {
    const FramePlan plan = stage.plan(target);
    if (!source || looking.sigma > 0)
      source.emplace(plan, SourceOptions::of(plan), picture, nullptr);
    PyramidSampler sampler(plan, 1);
    for (int y = 0; y < size.height; ++y) {
      const std::array plane{SampledPlane{source->planes[0].levels(), out.planes[0].row<float>(y)}};
      sampler.sample(plane, {y, {0, size.width}, flow_row(0, y), flow_row(1, y)},
                     looking.sigma > 0 ? flow_row(2, y) : nullptr, Gain{looking.blur});
    }
  };
  // Weights have 14 bits on each axis, and positions 24. Noise climbs by up to its whole range in a
  // pixel, and a cubic through it nearly twice as fast.
  const double pixels = 2 * 0x1p-14 + 0x1p-22 * (size.width + size.height + 2.0 * looking.swing);
  harness.run(stage, {.name = looking.name + ", " + name_of(format),
                      .bound = 2 * pixels * format.top_level(),
                      .reference = exact,
                      .kernel = kernel});
}

void compare_clean_plate(Harness& harness, Size size, const PixelFormat& format) {
  Stage stage({size, format}, {});
  const Picture picture = noise_picture(size, format);
  const Picture holdout = Picture::allocate(size, kGreyFloat);
  for_each_pixel(size, [&](int x, int y) {
    const double cover = 0.3 + 1.2 * std::sin(0.1 * x) * std::cos(0.15 * y);
    reference::set_level(holdout, 0, x, y, reference::saturate(cover));
  });
  stage.inputs.holdout = &holdout;
  const auto exact = [&](const Picture& out) {
    copy_rows(reference::clean_plate(stage.frame(), picture), out, 0, size.height);
  };
  const auto kernel = [&](Target target, const Picture& out) {
    const CleanPlate plate = make_clean_plate(target, stage.plan(target), picture, holdout);
    copy_rows(plate.background, out, 0, size.height);
  };
  // Unmixing the foreground divides by as little as a tenth.
  harness.run(stage, {.name = "clean plate, " + name_of(format),
                      .format = format,
                      .bound = rounding_of(format) + 10 * kSumError * format.top_level(),
                      .reference = exact,
                      .kernel = kernel});
}

void compare_rgb_writer(Harness& harness, Size size, const PixelFormat& format) {
  const Picture noise = noise_picture(size, kRgbFloat);
  std::vector<RgbRow> rows;
  rows.reserve(size.height);
  reference::Grid<Colour> colours(size);
  for_each_pixel(size, [&](int x, int y) {
    if (x == 0) rows.emplace_back(size.width);
    // Some are out of range, to be clamped.
    const auto channel = [&](int i) {
      return rows[y].channels[i][x] = 1.2f * noise.planes[i].row<float>(y)[x] - 0.1f;
    };
    colours.at(x, y) = {channel(0), channel(1), channel(2)};
  });
  const auto kernel = [&](Target target, const Picture& out) {
    RgbWriter writer(target, out);
    for (int y = 0; y < size.height; ++y) writer.write(y, rows[y]);
  };
  harness.run({{size, format}, {}},
              {.name = "RGB writer, " + name_of(format),
               .format = format,
               .bound = rounding_of(format),
               .reference = [&](const Picture& out) { reference::write_colours(colours, out); },
               .kernel = kernel});
}

void copy_each_sample(const ImageView& from, const ImageView& to) {
  for (int i = 0; i < from.format.planes(); ++i) {
    for_each_pixel(from.format.plane_size(from.size, i), [&](int x, int y) {
      std::memcpy(to.channels[i].row(y) + x * to.channels[i].sample_stride,
                  from.channels[i].row(y) + x * from.channels[i].sample_stride,
                  from.format.bytes_per_sample());
    });
  }
}

/// Interleaved pixels are held in a grey picture, with a layer for each channel's worth of them.
void compare_layout_copy(Harness& harness, Size size, const PixelFormat& format) {
  const Stage stage({size, format}, {});
  const PixelFormat grey{.model = ColourModel::kGrey, .depth = format.depth};
  const Picture planes = noise_picture(size, format);
  const Picture pixels = noise_picture({size.width, size.height * format.planes()}, grey);
  const auto interleaved = [&](const Picture& memory) {
    const Plane& plane = memory.planes[0];
    return ImageView::interleaved(plane.data, size, format, plane.stride * format.planes());
  };
  harness.run(stage,
              {.name = "layout, to planes, " + name_of(format),
               .format = format,
               .reference =
                   [&](const Picture& out) { copy_each_sample(interleaved(pixels), view_of(out)); },
               .kernel =
                   [&](Target target, const Picture& out) {
                     copy_band(target, interleaved(pixels), view_of(out), stage.rows());
                   }});
  harness.run(stage,
              {.name = "layout, from planes, " + name_of(format),
               .layers = format.planes(),
               .format = grey,
               .reference =
                   [&](const Picture& out) { copy_each_sample(view_of(planes), interleaved(out)); },
               .kernel =
                   [&](Target target, const Picture& out) {
                     copy_band(target, view_of(planes), interleaved(out), stage.rows());
                   }});
}

}  // namespace

void compare_sampling(Harness& harness, Size size) {
  const std::vector<Looking> lookings{
      {"sampler, linear", 1.5, 0, 0, {{"filter", "linear"}}},
      {"sampler, cubic", 1.5},
      {"sampler, linear, far", 90, 0, 0, {{"filter", "linear"}, {"edge", "wrap"}}},
      {"sampler, cubic, far", 90, 0, 0, {{"edge", "clamp"}}},
      {"sampler, horizontal blur", 1.5, 0, 0.7f},
      {"pyramid, narrow", 1.5, 2},
      {"pyramid, wide", 20, 30}};
  // One format for each type of texel.
  for (const PixelFormat& format : {kGrey8, kMatteFormat, kGreyFloat}) {
    for (const Looking& looking : lookings) compare_sampler(harness, size, format, looking);
  }
  constexpr PixelFormat kRgba16{.model = ColourModel::kRgb, .depth = 16, .alpha = true};
  for (const PixelFormat& format : {kYuv420, kRgb8, kRgba8, kRgba16, kRgbFloat}) {
    compare_clean_plate(harness, size, format);
    compare_rgb_writer(harness, size, format);
    if (!format.is_subsampled()) compare_layout_copy(harness, size, format);
  }
}

}  // namespace hazegen::test
