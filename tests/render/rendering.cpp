#include "tests/render/rendering.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

#include "core/timeline.h"

namespace hazegen::test {

Shot shot_of(const SharedPicture& picture, const std::vector<std::string>& presets, Values values) {
  values.emplace_back("input", "picture.png");
  return {.look = make_look(presets, values),
          .canvas = {picture->size, picture->format},
          .inputs = {.picture = picture}};
}

Rendered render(const Shot& shot, const Engine& engine, const Threads& threads) {
  const auto [size, format, pixel_aspect] = shot.canvas;
  Rendered out{Picture::allocate(size, format), Picture::allocate(size, format),
               Picture::allocate(size, kRgbFloat)};
  const auto& [picture, mask, holdout, depth] = shot.inputs;
  engine.draw(Timeline(shot.look).at(shot.time, shot.loop_period),
              {view_of(picture), view_of(mask), view_of(holdout), view_of(depth), pixel_aspect},
              {.frame = view_of(out.frame),
               .clean = view_of(out.clean),
               .flow = view_of(out.flow, 0, kVectorFloat),
               .mask = view_of(out.flow, 2, kGreyFloat)},
              threads);
  return out;
}

Rendered render(const Shot& shot, const std::string& target) {
  const Engine engine(target);
  CHECK(engine.target() == (target == "auto" ? available_targets().front() : target));
  return render(shot, engine);
}

double sample_at(const Picture& picture, int plane, int x, int y) {
  const Plane& samples = picture.planes[plane];
  if (picture.format.depth == 32) return samples.row<float>(y)[x];
  return picture.format.depth == 8 ? samples.row(y)[x] : samples.row<std::uint16_t>(y)[x];
}

SharedPicture make_picture(Size size, const PixelFormat& format,
                           const std::function<double(int, int, int)>& level) {
  auto picture = std::make_shared<Picture>(Picture::allocate(size, format));
  for (int i = 0; i < format.planes(); ++i) {
    const Plane& plane = picture->planes[i];
    for (int y = 0; y < plane.size.height; ++y) {
      for (int x = 0; x < plane.size.width; ++x) {
        const double value = level(i, x, y) * format.top_level();
        if (format.is_float()) {
          plane.row<float>(y)[x] = static_cast<float>(value);
        } else if (format.depth == 8) {
          plane.row(y)[x] = static_cast<std::uint8_t>(std::lround(value));
        } else {
          plane.row<std::uint16_t>(y)[x] = static_cast<std::uint16_t>(std::lround(value));
        }
      }
    }
  }
  return picture;
}

SharedPicture random_picture(Size size, const PixelFormat& format, unsigned seed) {
  std::mt19937 random(seed);
  return make_picture(size, format, [&](int plane, int /*x*/, int /*y*/) {
    const double level = static_cast<double>(random()) / std::mt19937::max();
    return plane == format.colour_planes() ? std::lerp(0.125, 1.0, level) : level;
  });
}

Difference::Difference(const Picture& a, const Picture& b) : by_pixel_(a.size.area()) {
  const PixelFormat& format = a.format;
  const double unit = format.depth == 32 ? 1 : 1 << (format.depth - 8);
  double squares = 0;
  for (int plane = 0; plane < format.planes(); ++plane) {
    const int wide = format.is_chroma(plane) ? format.chroma_shift_x : 0;
    const int tall = format.is_chroma(plane) ? format.chroma_shift_y : 0;
    for (int y = 0; y < a.size.height; ++y) {
      for (int x = 0; x < a.size.width; ++x) {
        const double error = std::abs(sample_at(a, plane, x >> wide, y >> tall) -
                                      sample_at(b, plane, x >> wide, y >> tall)) /
                             unit;
        float& worst = by_pixel_[y * a.size.width + x];
        worst = std::max(worst, static_cast<float>(error));
        squares += error * error;
      }
    }
  }
  psnr_ = 10 * std::log10(255.0 * 255 * format.planes() * static_cast<double>(by_pixel_.size()) /
                          squares);
}

double Difference::share_within(double levels) const {
  const auto count = std::ranges::count_if(by_pixel_, [=](float error) { return error <= levels; });
  return static_cast<double>(count) / static_cast<double>(by_pixel_.size());
}

double Difference::worst() const { return std::ranges::max(by_pixel_); }

Picture flow_of(Values values, Size size, double time, double loop_period) {
  const auto blank =
      make_picture(size, {.model = ColourModel::kGrey}, [](int, int, int) { return 0; });
  Shot shot = shot_of(blank, {}, std::move(values));
  shot.time = time;
  shot.loop_period = loop_period;
  return render(shot).flow;
}

Spread spread_of(const Picture& picture, int plane) {
  double sum = 0;
  double squares = 0;
  for (int y = 0; y < picture.size.height; ++y) {
    for (int x = 0; x < picture.size.width; ++x) {
      const double value = sample_at(picture, plane, x, y);
      sum += value;
      squares += value * value;
    }
  }
  const auto count = static_cast<double>(picture.size.area());
  return {sum / count, std::sqrt(squares / count - sum * sum / count / count)};
}

double correlation(const Picture& a, const Picture& b, int plane, int right, int down) {
  const Spread first = spread_of(a, plane);
  const Spread second = spread_of(b, plane);
  double sum = 0;
  int count = 0;
  for (int y = std::max(0, -down); y < a.size.height - std::max(0, down); ++y) {
    for (int x = std::max(0, -right); x < a.size.width - std::max(0, right); ++x, ++count) {
      sum += (sample_at(a, plane, x, y) - first.mean) *
             (sample_at(b, plane, x + right, y + down) - second.mean);
    }
  }
  return sum / count / first.deviation / second.deviation;
}

bool identical(const Picture& a, const Picture& b) {
  for (int plane = 0; plane < a.format.planes(); ++plane) {
    const auto [width, height] = a.planes[plane].size;
    for (int y = 0; y < height; ++y) {
      const size_t bytes = width * a.format.bytes_per_sample();
      if (std::memcmp(a.planes[plane].row(y), b.planes[plane].row(y), bytes) != 0) return false;
    }
  }
  return true;
}

}  // namespace hazegen::test
