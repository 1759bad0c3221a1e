#include "reference/seeing/psf.h"

#include <complex>

#include "reference/fields/atmosphere.h"

namespace hazegen::reference {
namespace {

using Field = Grid<std::complex<double>>;

/// A sample's place across the aperture, from -½ to ½.
double across(const LightPath& path, int sample) {
  return (sample + 0.5) / path.pupil_samples - 0.5;
}

/// The light in the pupil, less the plane that best fits its phase.
Field pupil_field(const Frame& frame, const LightPath& path, Vec2 uv, double gain) {
  const Size size{path.pupil_samples, path.pupil_samples};
  Vec2 moment;
  double inertia = 0;
  const auto phases = Grid<double>::of(size, rows_in_order, [&](int x, int y) {
    const Vec2 place{across(path, x), across(path, y)};
    const double amplitude = path.pupil_amplitude(x, y);
    double phase = 0;
    for (const LightPath::Screen& screen : path.screens) {
      if (amplitude * gain == 0) break;
      phase +=
          gain *
          phase_on_screen(frame, screen, screen.pupil_shift, path.pupil_octaves, uv, place).value;
    }
    moment = moment + place * (amplitude * phase);
    inertia += amplitude * place.x * place.x;
    return phase;
  });
  return Field::of(size, rows_in_order, [&](int x, int y) {
    const double plane = (moment.x * across(path, x) + moment.y * across(path, y)) / inertia;
    return std::polar(path.pupil_amplitude(x, y), phases.at(x, y) - plane);
  });
}

/// The Fourier transform of each row, as a column.
Field transformed(const LightPath& path, const Field& field, int points) {
  return Field::of({field.size().height, points}, rows_in_order, [&](int row, int point) {
    const double angle = (point - (points - 1) / 2.0) * path.pixel / path.points_per_pixel;
    std::complex<double> sum;
    for (int x = 0; x < field.size().width; ++x) {
      sum += field.at(x, row) * std::polar(1.0, -2 * kPi * angle * across(path, x));
    }
    return sum;
  });
}

}  // namespace

Grid<double> psf_core(const Frame& frame, const LightPath& path, int column, int row, double gain) {
  const int side = 2 * path.core_radius + 1;
  const int points = side * path.points_per_pixel + 2;
  const Field pupil = pupil_field(frame, path, frame.anchored_uv(column, row), gain);
  const Field image = transformed(path, transformed(path, pupil, points), points);
  double energy = 0;
  const auto core = Grid<double>::of({side, side}, rows_in_order, [&](int x, int y) {
    double light = 0;
    for (int j = 0; j < std::ssize(path.pixel_weights); ++j) {
      for (int i = 0; i < std::ssize(path.pixel_weights); ++i) {
        light += path.pixel_weights[i] * path.pixel_weights[j] *
                 std::norm(image.at(x * path.points_per_pixel + i, y * path.points_per_pixel + j));
      }
    }
    light *= path.core_share(x - path.core_radius, y - path.core_radius);
    energy += light;
    return light;
  });
  return Grid<double>::of({side, side}, rows_in_order,
                          [&](int x, int y) { return core.at(x, y) / energy; });
}

}  // namespace hazegen::reference
