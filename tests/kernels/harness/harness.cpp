#include "tests/kernels/harness/harness.h"

#include <chrono>
#include <iomanip>
#include <iostream>
#include <random>
#include <sstream>

#include "config/layers.h"
#include "core/timeline.h"
#include "kernels/fields/field.h"
#include "reference/pixels.h"

namespace hazegen::test {
namespace {

Picture zero_picture(Size size, const PixelFormat& format) {
  Picture picture = Picture::allocate(size, format);
  for (int i = 0; i < format.planes(); ++i) {
    const Plane& plane = picture.planes[i];
    std::fill_n(plane.data, plane.stride * plane.size.height, 0);
  }
  return picture;
}

/// Prints the first sample that is out of bounds, if there is one.
bool agrees(const Picture& got, const Picture& expected, const Comparison& comparison,
            const std::string& label) {
  int misses = 0;
  for (int plane = 0; plane < got.format.planes(); ++plane) {
    for_each_pixel(got.planes[plane].size, [&](int x, int y) {
      const double value = reference::level(got, plane, x, y);
      const double exact = reference::level(expected, plane, x, y);
      double contrast = 0;
      for_each_pixel(comparison.has_hard_edges ? Size{3, 3} : Size{}, [&](int i, int j) {
        const double beside = reference::level(expected, plane, x + i - 1, y + j - 1);
        contrast = std::max(contrast, std::abs(beside - exact));
      });
      if (std::abs(value - exact) <= comparison.bound + contrast || misses++ > 0) return;
      std::cout << label << ": plane " << plane << " has " << value << " at (" << x << ", " << y
                << "), not within " << comparison.bound << " of " << exact << '\n';
    });
  }
  return misses == 0;
}

/// The quickest of the runs that fit in a twentieth of a second.
double least_seconds(const std::function<void()>& work) {
  using Clock = std::chrono::steady_clock;
  const auto end = Clock::now() + std::chrono::milliseconds(50);
  auto least = Clock::duration::max();
  for (auto start = Clock::now(); start < end; start = Clock::now()) {
    work();
    least = std::min(least, Clock::now() - start);
  }
  return std::chrono::duration<double>(least).count();
}

}  // namespace

Stage::Stage(const Canvas& its_canvas, const Values& values)
    : canvas(its_canvas),
      moment(Timeline(make_look({}, values)).at(1.25)),
      air(plan_air(moment, canvas)),
      description(format_size(canvas.size) + " at 1.25 s") {
  for (const auto& [name, text] : values) description.append(" --").append(name) += ' ' + text;
}

void Harness::run(const Stage& stage, const Comparison& comparison) {
  if (!comparison.name.starts_with(prefix_)) return;
  ++runs_;
  const Size size{stage.canvas.size.width, stage.canvas.size.height * comparison.layers};
  std::string row = "| " + comparison.name + " |";
  const auto run_and_time = [&](const std::function<void()>& work) {
    if (!times_) return work();
    std::ostringstream cell;
    cell << std::fixed << std::setprecision(2)
         << least_seconds(work) * 1e9 / static_cast<double>(stage.canvas.size.area());
    row += ' ' + cell.str() + " |";
  };
  const Picture expected = zero_picture(size, comparison.format);
  run_and_time([&] { comparison.reference(expected); });
  for (const Target target : supported_targets()) {
    const Picture got = zero_picture(size, comparison.format);
    run_and_time([&] { comparison.kernel(target, got); });
    const std::string label =
        "FAILED " + comparison.name + " on " + target_name(target) + ", " + stage.description;
    if (!agrees(got, expected, comparison, label)) ++failures_;
  }
  if (times_) std::cout << row << std::endl;
}

Picture noise_picture(Size size, const PixelFormat& format, unsigned seed) {
  Picture picture = zero_picture(size, format);
  std::mt19937 random(seed);
  for (int plane = 0; plane < format.planes(); ++plane) {
    for_each_pixel(picture.planes[plane].size, [&](int x, int y) {
      const double share = static_cast<double>(random()) / std::mt19937::max();
      reference::set_level(picture, plane, x, y, share * format.top_level());
    });
  }
  return picture;
}

}  // namespace hazegen::test
