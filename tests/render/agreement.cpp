// How far a target may be from the reference, and why. The maps are held to bounds of their own. A
// picture's bound then follows from how far its maps really are off, and from how steep it is.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "core/timeline.h"
#include "tests/render/rendering.h"

namespace hazegen::test {
namespace {

/// x86 estimates a root or a reciprocal to 4e-4. A field, a mask and a spread may each take one,
/// and a phase of thousands of radians loses as much in a float.
constexpr double kEstimateError = 2e-3;
/// In pixels: the samplers' weights have 14 bits.
constexpr double kWeightError = 1.0 / (1 << 14);
/// A sum of a few dozen floats, relative to its largest term.
constexpr double kSumError = 32 * 0x1p-24;
/// Catmull-Rom's weights add up to 1.25 in magnitude on each axis, and it is up to 1.5 times as
/// steep as its samples.
constexpr double kFilterGain = 1.25 * 1.25;
constexpr double kFilterSlope = 1.5 * 1.25;
/// Scenes are painted from lookup tables and baked layers, to a level of 8 bits.
constexpr double kArtError = 1.0 / 255;

enum MapPlane { kDx, kDy, kSigma, kMask };

struct AllOutputs {
  Picture frame;
  Picture clean;
  Picture tilt;
  Picture maps;  ///< A float plane for each MapPlane.
};

AllOutputs draw_all(const Shot& shot, const Moment& moment, const std::string& target) {
  const auto [size, format, pixel_aspect] = shot.canvas;
  AllOutputs out{Picture::allocate(size, format), Picture::allocate(size, format),
                 Picture::allocate(size, format),
                 Picture::allocate(size, {.depth = kFloatDepth, .alpha = true})};
  const Engine engine(target);
  CHECK(engine.target() == target);
  const auto& [picture, mask, holdout, depth] = shot.inputs;
  engine.draw(moment,
              {view_of(picture), view_of(mask), view_of(holdout), view_of(depth), pixel_aspect},
              {.frame = view_of(out.frame),
               .clean = view_of(out.clean),
               .flow = view_of(out.maps, kDx, kVectorFloat),
               .mask = view_of(out.maps, kMask, kGreyFloat),
               .tilt = view_of(out.tilt),
               .blur = view_of(out.maps, kSigma, kGreyFloat)});
  return out;
}

template <class Visit>
void for_each_point(Size size, const Visit& visit) {
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) visit(x, y);
  }
}

/// The errors of one output's samples.
class Tally {
 public:
  /// An error above `usual` counts against the share. NaN is above any bound.
  void add(int plane, int x, int y, double error, double usual, double bound) {
    ++count_;
    if (error <= usual) ++usual_count_;
    if (error <= bound) return;
    ++over_count_;
    if (error / bound < worst_.error / worst_.bound) return;
    worst_ = {plane, x, y, error, bound};
  }

  void check(const std::string& output, double share) const {
    CHECK_MESSAGE(over_count_ == 0, output, ": plane ", worst_.plane, " is off by ", worst_.error,
                  " at (", worst_.x, ", ", worst_.y, "), where the bound is ", worst_.bound);
    CHECK_MESSAGE(usual_count_ >= share * count_, output);
  }

 private:
  struct Miss {
    int plane;
    int x;
    int y;
    double error;
    double bound;
  };

  int count_ = 0;
  int usual_count_ = 0;
  int over_count_ = 0;
  Miss worst_{.bound = 1};
};

/// A sample's level. A colour under straight alpha is weighed by it, as a viewer sees it.
double seen_level(const Picture& picture, int plane, int x, int y) {
  const PixelFormat& format = picture.format;
  const double level = sample_at(picture, plane, x, y);
  if (!format.has_straight_alpha() || plane == format.colour_planes()) return level;
  return level * sample_at(picture, format.colour_planes(), x, y) / format.top_level();
}

/// The most that a sample differs from those around it.
double contrast_at(const Picture& picture, int plane, int x, int y, bool wraps = false) {
  const Size size = picture.planes[plane].size;
  const auto inside = [&](int index, int count) {
    return wraps ? (index + count) % count : std::clamp(index, 0, count - 1);
  };
  const double own = seen_level(picture, plane, x, y);
  double most = 0;
  for_each_point({3, 3}, [&](int i, int j) {
    const double other =
        seen_level(picture, plane, inside(x + i - 1, size.width), inside(y + j - 1, size.height));
    most = std::max(most, std::abs(other - own));
  });
  return most;
}

class Agreement {
 public:
  explicit Agreement(const Shot& shot)
      : shot_(shot),
        moment_(Timeline(shot.look).at(shot.time, shot.loop_period)),
        expected_(draw_all(shot, moment_, "reference")) {
    const Picture& clean = expected_.clean;
    const bool wraps = moment_.params.optics.edge == Edge::kWrap;
    for (int plane = 0; plane < clean.format.planes(); ++plane) {
      for_each_point(clean.planes[plane].size, [&](int x, int y) {
        slope_ = std::max(slope_, contrast_at(clean, plane, x, y, wraps));
      });
    }
    reach_ = moment_.params.haze.strength * moment_.params.anchor.scale * clean.size.width;
    for (const int plane : {kDx, kDy, kSigma}) {
      for_each_point(clean.size, [&](int x, int y) {
        reach_ = std::max(reach_, std::abs(sample_at(expected_.maps, plane, x, y)));
      });
    }
  }

  void check(const std::string& target, double share) const {
    const AllOutputs got = draw_all(shot_, moment_, target);
    check_maps(got.maps, share);
    const auto off = [&](int plane) { return worst_error(got.maps, plane); };
    const double art = shot_.inputs.picture ? 0 : rounding() + kArtError * top();
    compare("clean", got.clean, expected_.clean, art, share);
    const double tilt = rounding() + kFilterGain * art + shift_error(off(kDx) + off(kDy));
    compare("tilt", got.tilt, expected_.tilt, tilt, share);
    compare("frame", got.frame, expected_.frame, frame_bound(tilt + shift_error(off(kSigma))),
            share);
  }

 private:
  double top() const { return shot_.canvas.format.top_level(); }
  bool has_mirage() const { return moment_.params.mirage.heat > 0; }

  /// Two close values may round to neighbouring levels. A weighed colour has its alpha's too.
  double rounding() const {
    const PixelFormat& format = shot_.canvas.format;
    const double levels = format.is_float() ? 0 : format.has_straight_alpha() ? 2 : 1;
    return levels + kSumError * top();
  }

  /// What an error of position is worth in levels. A float holds the position itself to 24 bits.
  double shift_error(double pixels) const {
    const auto [width, height] = shot_.canvas.size;
    const double rounded = 2 * kWeightError + 0x1p-22 * (width + height + reach_);
    return (pixels + rounded) * kFilterSlope * slope_;
  }

  /// Adds what each of the optics can do to the error of one look at the picture.
  double frame_bound(double one_look) const {
    const Params& params = moment_.params;
    const double width = shot_.canvas.size.width;
    // The most that two samples so many pixels apart differ by.
    const auto range = [&](double pixels) { return std::min(top(), slope_ * (pixels + 1)); };
    double bound = one_look;
    // Each level of the pyramid is rounded to at least 15 bits, and the errors mostly average out.
    if (!shot_.canvas.format.is_float()) bound += top() / (1 << 15);
    // No map shows how much of the blur, the tint or a pool is mixed in, nor the ray that is not
    // the dominant one.
    if (params.optics.blur > 0) bound += kEstimateError * range(params.optics.blur * width);
    if (!moment_.plumes.empty()) bound += kEstimateError * top();
    if (has_mirage()) bound += kEstimateError * top() + shift_error(kEstimateError * reach_);
    // Blue goes up to twice as far, and chroma takes on the difference of two looks at luma.
    if (params.optics.dispersion > 0) bound *= 2;
    // The clean plate is rounded too. It is both looked at and subtracted.
    if (shot_.inputs.holdout) bound += (kFilterGain + 1) * one_look;
    // No map shows the phase over the pupil, and the blurred picture is rounded again.
    if (params.haze.field == Haze::kAtmosphere) bound += rounding() + kEstimateError * top();
    return bound;
  }

  double worst_error(const Picture& maps, int plane) const {
    double worst = 0;
    for_each_point(maps.size, [&](int x, int y) {
      worst = std::max(
          worst, std::abs(sample_at(maps, plane, x, y) - sample_at(expected_.maps, plane, x, y)));
    });
    return worst;
  }

  /// The reference's maps for pools that are a little more or less opaque.
  Picture maps_with_opacity(double factor) const {
    Moment nudged = moment_;
    nudged.params.mirage.opacity = std::min(1.0, nudged.params.mirage.opacity * factor);
    return draw_all(shot_, nudged, "reference").maps;
  }

  void check_maps(const Picture& maps, double share) const {
    constexpr double kUsualPixels = 0.05;
    const double pixels = kEstimateError * reach_ + kWeightError;
    // At a pool's half cover, a pixel may report either of its rays.
    std::vector<Picture> answers{expected_.maps};
    if (has_mirage() && worst_error(maps, kDy) > pixels) {
      answers.push_back(maps_with_opacity(1 - kEstimateError));
      answers.push_back(maps_with_opacity(1 + kEstimateError));
    }
    Tally tally;
    for (const int plane : {kDx, kDy, kSigma, kMask}) {
      for_each_point(maps.size, [&](int x, int y) {
        double error = HUGE_VAL;
        for (const Picture& answer : answers) {
          error = std::min(error,
                           std::abs(sample_at(maps, plane, x, y) - sample_at(answer, plane, x, y)));
        }
        tally.add(plane, x, y, error, kUsualPixels, plane == kMask ? kEstimateError : pixels);
      });
    }
    tally.check("maps", share);
  }

  void compare(const std::string& output, const Picture& got, const Picture& expected, double bound,
               double share) const {
    const double usual = std::max(rounding(), top() / 255 + kSumError * top());
    // The classic scene's edges are hard, so a pixel on one may take either side.
    const bool has_hard_edges =
        !shot_.inputs.picture && moment_.params.source.scene == Scene::kClassic;
    Tally tally;
    for (int plane = 0; plane < got.format.planes(); ++plane) {
      for_each_point(got.planes[plane].size, [&](int x, int y) {
        const double error =
            std::abs(seen_level(got, plane, x, y) - seen_level(expected, plane, x, y));
        const double edge =
            has_hard_edges && error > bound ? contrast_at(expected, plane, x, y) : 0;
        tally.add(plane, x, y, error, usual, bound + edge);
      });
    }
    tally.check(output, share);
  }

  const Shot& shot_;
  Moment moment_;
  AllOutputs expected_;
  double slope_ = 0;  ///< The clean picture's steepest, in levels a pixel.
  double reach_ = 0;  ///< The scale of the displacement, in pixels.
};

}  // namespace

void check_targets_agree(const Shot& shot, double share) {
  const Agreement agreement(shot);
  for (const std::string& target : available_targets()) {
    CAPTURE(target);
    agreement.check(target, share);
  }
}

}  // namespace hazegen::test
