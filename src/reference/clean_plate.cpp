#include "reference/clean_plate.h"

#include "reference/pixels.h"

namespace hazegen::reference {
namespace {

struct Known {
  double value = 0;
  double weight = 0;
};

void in_order(int rows, const std::function<void(int)>& work) {
  for (int y = 0; y < rows; ++y) work(y);
}

/// Pull-push: a smooth estimate at every sample, from those that are known.
// NOLINTNEXTLINE(misc-no-recursion): once for each halving.
Grid<double> spread(const Grid<Known>& known) {
  const auto [width, height] = known.size();
  const Size half{(width + 1) / 2, (height + 1) / 2};
  const auto pulled =
      Grid<Known>::of(half, in_order, [&, wide = width, tall = height](int x, int y) {
        Known sum;
        for (int j = 2 * y; j < std::min(2 * y + 2, tall); ++j) {
          for (int i = 2 * x; i < std::min(2 * x + 2, wide); ++i) {
            sum.value += known.at(i, j).value * known.at(i, j).weight;
            sum.weight += known.at(i, j).weight;
          }
        }
        return Known{sum.weight > 0 ? sum.value / sum.weight : 0, std::min(sum.weight, 1.0)};
      });
  const bool is_last = half.area() == 1;
  const Grid<double> coarser = is_last ? Grid<double>(half) : spread(pulled);
  return Grid<double>::of(known.size(), in_order, [&](int x, int y) {
    double sum = 0;
    for_each_tap({x / 2.0 - 0.25, y / 2.0 - 0.25}, Filter::kLinear, Filter::kLinear,
                 [&](int i, int j, double weight) {
                   const Known& own = pulled.at(i, j);
                   sum += weight * mix(coarser.at(i, j), own.value, is_last ? 1 : own.weight);
                 });
    return sum;
  });
}

}  // namespace

double holdout_at(const Frame& frame, int plane, int x, int y, int reach) {
  const PixelFormat& format = frame.canvas.format;
  const int wide = format.is_chroma(plane) ? format.chroma_shift_x : 0;
  const int tall = format.is_chroma(plane) ? format.chroma_shift_y : 0;
  double most = 0;
  for (int j = (y << tall) - reach; j <= (y << tall) + tall + reach; ++j) {
    for (int i = (x << wide) - reach; i <= (x << wide) + wide + reach; ++i) {
      most = std::max(most, matte_value(*frame.inputs.holdout, i, j));
    }
  }
  return most;
}

Picture clean_plate(const Frame& frame, const Picture& picture) {
  Picture plate = Picture::allocate(picture.size, picture.format);
  // Straight alpha weighs the colours, and so comes first.
  const bool is_straight = picture.format.has_straight_alpha();
  const int alpha_plane = picture.format.colour_planes();
  Grid<double> alphas(picture.size);
  for (int plane = picture.format.planes() - 1; plane >= 0; --plane) {
    const bool is_weighed = is_straight && plane != alpha_plane;
    const Size size = picture.planes[plane].size;
    const auto own = [&](int x, int y) {
      return finite(level(picture, plane, x, y) *
                    (is_weighed ? level(picture, alpha_plane, x, y) : 1));
    };
    const Grid<double> foreground = spread(Grid<Known>::of(size, in_order, [&](int x, int y) {
      const double h = holdout_at(frame, plane, x, y);
      return Known{own(x, y), (h > 0.5 ? std::pow(h, 64) : 0) + 1e-10 * h * h};
    }));
    // In subsampled chroma, the foreground's colour spills two pixels past its matte.
    const int spill = picture.format.is_subsampled() && plane > 0 ? 2 : 0;
    const auto unmixed = Grid<Known>::of(size, in_order, [&](int x, int y) {
      const double h = holdout_at(frame, plane, x, y);
      return Known{(own(x, y) - h * foreground.at(x, y)) / std::max(1 - h, 0.1),
                   smoothstep(0.9, 0.5, holdout_at(frame, plane, x, y, spill))};
    });
    const Grid<double> surroundings = spread(unmixed);
    in_order(size.height, [&](int y) {
      for (int x = 0; x < size.width; ++x) {
        const auto [value, trust] = unmixed.at(x, y);
        double filled = mix(surroundings.at(x, y), value, trust);
        if (is_weighed) {
          filled = unweighed(picture.format, filled, alphas.at(x, y), level(picture, plane, x, y));
        } else if (is_straight) {
          filled = alphas.at(x, y) = std::max(filled, 0.0);
        }
        set_level(plate, plane, x, y, filled);
      }
    });
  }
  return plate;
}

}  // namespace hazegen::reference
