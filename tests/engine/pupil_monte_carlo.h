// Random wavefronts with Kolmogorov's statistics, drawn from their exact covariance. It shares no
// method with the engine.
#pragma once

#include <cmath>
#include <numbers>
#include <random>
#include <vector>

namespace hazegen::test {

class PupilMonteCarlo {
 public:
  static constexpr int kAcross = 16;

  explicit PupilMonteCarlo(int count) {
    for (int y = 0; y < kAcross; ++y) {
      for (int x = 0; x < kAcross; ++x) {
        const Point point{x - (kAcross - 1) / 2.0, y - (kAcross - 1) / 2.0};
        if (std::hypot(point.x, point.y) <= kAcross / 2.0) points_.push_back(point);
      }
    }
    const std::vector<Values> root = covariance_root();
    std::mt19937 random(1);
    const auto unit = [&] { return (static_cast<double>(random()) + 1) * 0x1p-32; };
    while (std::ssize(wavefronts_) < count) {
      Values normals;
      Values phases(points_.size());
      for (size_t i = 0; i < phases.size(); ++i) {
        const double size = std::sqrt(-2 * std::log(unit()));
        normals.push_back(size * std::cos(2 * std::numbers::pi * unit()));
        for (size_t j = 0; j <= i; ++j) phases[i] += root[i][j] * normals[j];
      }
      wavefronts_.push_back(without_tilt(phases));
    }
  }

  /// The air's part of the mean MTF without the tilt, at `shift` over kAcross of the cut-off.
  double short_exposure_mtf(double d_over_r0, int shift) const {
    const double gain = std::pow(d_over_r0, 5.0 / 6);
    double sum = 0;
    double count = 0;
    for (size_t i = 0, j = shift; j < points_.size(); ++i, ++j) {
      if (points_[i].y != points_[j].y) continue;
      for (const Values& phases : wavefronts_) {
        sum += std::cos(gain * (phases[i] - phases[j]));
        ++count;
      }
    }
    return sum / count;
  }

 private:
  struct Point {
    double x;
    double y;
  };
  using Values = std::vector<double>;

  /// Cholesky's factor of the covariance of the phase less that at the centre, where D is r0.
  std::vector<Values> covariance_root() const {
    const auto structure = [](double x, double y) {
      return 6.88 * std::pow(std::hypot(x, y) / kAcross, 5.0 / 3);
    };
    std::vector<Values> root(points_.size(), Values(points_.size()));
    for (size_t i = 0; i < points_.size(); ++i) {
      for (size_t j = 0; j <= i; ++j) {
        const Point a = points_[i];
        const Point b = points_[j];
        double rest =
            (structure(a.x, a.y) + structure(b.x, b.y) - structure(a.x - b.x, a.y - b.y)) / 2;
        for (size_t k = 0; k < j; ++k) rest -= root[i][k] * root[j][k];
        root[i][j] = i == j ? std::sqrt(rest) : rest / root[j][j];
      }
    }
    return root;
  }

  /// Only the tilt along x changes a difference along x.
  Values without_tilt(Values phases) const {
    double moment = 0;
    double inertia = 0;
    for (size_t i = 0; i < phases.size(); ++i) {
      moment += phases[i] * points_[i].x;
      inertia += points_[i].x * points_[i].x;
    }
    for (size_t i = 0; i < phases.size(); ++i) phases[i] -= points_[i].x * moment / inertia;
    return phases;
  }

  std::vector<Point> points_;  ///< A row at a time.
  std::vector<Values> wavefronts_;
};

}  // namespace hazegen::test
