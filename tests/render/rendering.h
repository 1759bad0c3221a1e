// Renders single frames for tests, and compares them.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "config/layers.h"
#include "hazegen/engine.h"
#include "picture/frame.h"

namespace hazegen::test {

using Values = std::vector<std::pair<std::string, std::string>>;

/// Everything that a frame depends on.
struct Shot {
  Look look;
  Canvas canvas;
  double time = 0;
  double loop_period = 0;
  struct {
    SharedPicture picture;
    SharedPicture mask;
    SharedPicture holdout;
    SharedPicture depth;
  } inputs;
};

/// A shot of a picture, from the look that inputs get.
Shot shot_of(const SharedPicture& picture, const std::vector<std::string>& presets,
             Values values = {});

struct Rendered {
  Picture frame;
  Picture clean;
  Picture flow;  ///< Three float planes: dx, dy and the mask.
};

Rendered render(const Shot& shot, const Engine& engine, const Threads& threads = {});
/// Checks that the target asked for is the one that ran.
Rendered render(const Shot& shot, const std::string& target = "auto");

/// An integer sample or a float one.
double sample_at(const Picture& picture, int plane, int x, int y);

/// `level(plane, x, y)` is from 0 to 1.
SharedPicture make_picture(Size size, const PixelFormat& format,
                           const std::function<double(int plane, int x, int y)>& level);

/// Unrelated samples, so that any error of position shows. Alpha is at least an eighth.
SharedPicture random_picture(Size size, const PixelFormat& format, unsigned seed = 1);

/// Differences are in 8-bit levels at any depth, and a pixel's is the worst of its planes'.
class Difference {
 public:
  Difference(const Picture& a, const Picture& b);

  double share_within(double levels) const;
  double worst() const;
  double psnr() const { return psnr_; }

 private:
  std::vector<float> by_pixel_;
  double psnr_ = 0;
};

/// The flow of a look on a blank picture.
Picture flow_of(Values values, Size size, double time = 0, double loop_period = 0);

/// The correlation of a plane of `a` with that of `b` moved so many pixels right and down, each
/// taken about its mean.
double correlation(const Picture& a, const Picture& b, int plane, int right = 0, int down = 0);

struct Spread {
  double mean = 0;
  double deviation = 0;
};

Spread spread_of(const Picture& picture, int plane);

bool identical(const Picture& a, const Picture& b);

/// On each target, every sample of every output is within the bound that agreement.cpp derives, and
/// `share` of the samples are within one 8-bit level of the reference.
void check_targets_agree(const Shot& shot, double share = 0.999);

}  // namespace hazegen::test
