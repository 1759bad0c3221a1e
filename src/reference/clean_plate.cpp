#include "reference/clean_plate.h"

#include "reference/pixels.h"

namespace hazegen::reference {
namespace {

struct Known {
  double value = 0;
  double weight = 0;
};

/// A smooth estimate at every sample, from those that are known.
// NOLINTNEXTLINE(misc-no-recursion): once for each halving.
Grid<double> pull_push(const Grid<Known>& known) {
  const auto [width, height] = known.size();
  const Size half{(width + 1) / 2, (height + 1) / 2};
  const auto pulled =
      Grid<Known>::of(half, rows_in_order, [&, wide = width, tall = height](int x, int y) {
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
  const Grid<double> coarser = is_last ? Grid<double>(half) : pull_push(pulled);
  const auto pushed = Grid<double>::of(half, rows_in_order, [&](int x, int y) {
    const Known& own = pulled.at(x, y);
    return mix(coarser.at(x, y), own.value, is_last ? 1 : own.weight);
  });
  return Grid<double>::of(known.size(), rows_in_order,
                          [&](int x, int y) { return upsampled(pushed, x, y); });
}

}  // namespace

double holdout_at(const Frame& frame, int plane, int x, int y, int reach) {
  const PixelFormat& format = frame.canvas.format;
  const auto [wide, tall] = chroma_shift(format, plane);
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
  // With straight alpha the colours are filled premultiplied, so the alpha plane comes first.
  const bool is_straight = picture.format.has_straight_alpha();
  const int alpha_plane = picture.format.colour_planes();
  Grid<double> alphas(picture.size);
  for (int plane = picture.format.planes() - 1; plane >= 0; --plane) {
    const bool premultiplies = is_straight && plane != alpha_plane;
    const Size size = picture.planes[plane].size;
    const auto own = [&](int x, int y) {
      return finite(level(picture, plane, x, y) *
                    (premultiplies ? level(picture, alpha_plane, x, y) : 1));
    };
    const Grid<double> foreground =
        pull_push(Grid<Known>::of(size, rows_in_order, [&](int x, int y) {
          const double h = holdout_at(frame, plane, x, y);
          return Known{own(x, y), (h > 0.5 ? std::pow(h, 64) : 0) + 1e-10 * h * h};
        }));
    // In subsampled chroma, the foreground's colour spills two pixels past its matte.
    const int spill = picture.format.is_subsampled() && plane > 0 ? 2 : 0;
    const auto unmixed = Grid<Known>::of(size, rows_in_order, [&](int x, int y) {
      const double h = holdout_at(frame, plane, x, y);
      return Known{(own(x, y) - h * foreground.at(x, y)) / std::max(1 - h, 0.1),
                   smoothstep(0.9, 0.5, holdout_at(frame, plane, x, y, spill))};
    });
    const Grid<double> surroundings = pull_push(unmixed);
    rows_in_order(size.height, [&](int y) {
      for (int x = 0; x < size.width; ++x) {
        const auto [value, confidence] = unmixed.at(x, y);
        double filled = mix(surroundings.at(x, y), value, confidence);
        if (premultiplies) {
          filled =
              unpremultiplied(picture.format, filled, alphas.at(x, y), level(picture, plane, x, y));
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
