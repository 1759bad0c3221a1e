#include "reference/warp.h"

#include <optional>

#include "reference/clean_plate.h"
#include "reference/optics.h"
#include "reference/pixels.h"
#include "reference/pyramid.h"

namespace hazegen::reference {
namespace {

/// How many times a plane is halved, across and down.
Size halvings(const PixelFormat& format, int plane) {
  return format.is_chroma(plane) ? Size{format.chroma_shift_x, format.chroma_shift_y} : Size{};
}

/// The mean flow over the pixels that one sample covers, in samples.
Flow flow_of_sample(const Grid<Flow>& flows, Size halved, int x, int y) {
  const Vec2 scale{1.0 / (1 << halved.width), 1.0 / (1 << halved.height)};
  const double round = std::sqrt(scale.x * scale.y);
  Flow mean;
  int mirrored = 0;
  for (const int down : {0, halved.height}) {
    for (const int right : {0, halved.width}) {
      const Flow& flow = flows.at((x << halved.width) + right, (y << halved.height) + down);
      mean.offset = mean.offset + Vec2{flow.offset.x * scale.x, flow.offset.y * scale.y} * 0.25;
      mean.sigma += flow.sigma * round / 4;
      mean.blur += flow.blur / 4;
      mean.tint += flow.tint / 4;
      mean.mirror.cover += flow.mirror.cover / 4;
      mean.mirror.dy += flow.mirror.dy * scale.y;
      mean.mirror.sigma += flow.mirror.sigma * round;
      mirrored += flow.mirror.is_in_band ? 1 : 0;
    }
  }
  mean.mirror.dy /= std::max(mirrored, 1);
  mean.mirror.sigma /= std::max(mirrored, 1);
  return mean;
}

class Warp {
 public:
  Warp(const Frame& frame, const Picture& picture, const ForEachRow& for_each_row)
      : frame_(frame), picture_(picture), format_(picture.format) {
    const auto add = [&](int grid, const auto& texel) {
      pyramids_.emplace_back(frame,
                             Grid<double>::of(picture.planes[grid].size, for_each_row, texel),
                             1 << halvings(format_, grid).width, frame.params.optics.edge,
                             frame.air.is_soft(frame.params));
    };
    // Alpha weighs the colours.
    for (int plane = 0; plane < format_.planes(); ++plane) {
      const bool weighs = format_.has_straight_alpha() && plane != alpha_plane();
      add(plane, [&](int x, int y) {
        return finite(level(picture, plane, x, y) *
                      (weighs ? level(picture, alpha_plane(), x, y) : 1));
      });
    }
    if (!format_.is_subsampled()) return;
    // Luma on the grid of chroma.
    const Size halved = halvings(format_, 1);
    add(1, [&](int x, int y) {
      const int left = x << halved.width;
      const int top = y << halved.height;
      return (level(picture, 0, left, top) + level(picture, 0, left + halved.width, top) +
              level(picture, 0, left, top + halved.height) +
              level(picture, 0, left + halved.width, top + halved.height)) /
             4;
    });
  }

  /// The mirage looks at `mirrored`, whose picture starts at the frame's row `top`.
  void reflect(const Warp& mirrored, int top) {
    mirrored_ = &mirrored;
    mirrored_top_ = top;
  }

  double level_at(int plane, int x, int y, const Flow& flow) const {
    const auto look = [&](int texture, int channel) {
      const double scale =
          dispersed(frame_.params, format_.model == ColourModel::kGrey ? 1 : channel);
      const auto along = [&](const Warp& picture, int row, double dy, double sigma) {
        return picture.pyramids_[texture].sample({x + flow.offset.x * scale, row + dy * scale},
                                                 sigma, flow.blur);
      };
      const double ground = along(*this, y, flow.offset.y, flow.sigma);
      if (flow.mirror.cover == 0) return ground;
      const int row = y - (mirrored_top_ >> halvings(format_, plane).height);
      return mix(ground, along(*mirrored_, row, flow.mirror.dy, flow.mirror.sigma),
                 flow.mirror.cover);
    };
    std::array<double, 3> alphas{};
    for (int channel = 0; format_.alpha && channel < 3; ++channel) {
      alphas[channel] = look(alpha_plane(), channel);
    }
    // One alpha holds all three colours.
    const double alpha = std::ranges::max(alphas);
    if (plane == alpha_plane()) return format_.has_straight_alpha() ? std::max(alpha, 0.0) : alpha;

    // Above black, and with straight alpha still times that.
    const auto light = [&](int texture, int of_plane, int channel) {
      return look(texture, channel) -
             zero_level(format_, of_plane) * (format_.has_straight_alpha() ? alphas[channel] : 1);
    };
    // Luma follows green. Cb becomes what makes blue right, and Cr red.
    const int channel = format_.model == ColourModel::kRgb ? plane : std::array{1, 2, 0}[plane];
    double value = light(plane, plane, channel);
    if (format_.is_chroma(plane) && frame_.params.optics.dispersion > 0) {
      const int luma = format_.is_subsampled() ? format_.planes() : 0;
      value += (light(luma, 0, channel) - light(luma, 0, 1)) / levels_per_unit(format_, 0) *
               levels_per_unit(format_, plane);
    }
    const double zero = zero_level(format_, plane);
    if (format_.has_straight_alpha()) {
      value = unweighed(format_, value, alpha, level(picture_, plane, x, y) - zero);
    }
    if (flow.tint == 0) return zero + value;
    const double cover = format_.alpha && format_.premultiplied ? alpha / format_.top_level() : 1;
    return zero +
           mix(value, level_of(format_, plane, frame_.params.plume.tint_colour) * cover, flow.tint);
  }

 private:
  int alpha_plane() const { return format_.colour_planes(); }

  const Frame& frame_;
  const Picture& picture_;
  const PixelFormat& format_;
  std::vector<Pyramid> pyramids_;
  const Warp* mirrored_ = this;
  int mirrored_top_ = 0;
};

bool changes_nothing(const Flow& flow) {
  return flow.offset.x == 0 && flow.offset.y == 0 &&
         flow.sigma + flow.blur + flow.tint + flow.mirror.cover == 0;
}

}  // namespace

void warp(const Frame& frame, const Picture& clean, const Grid<Flow>& flows, const Picture& out,
          const ForEachRow& for_each_row) {
  const bool holds_out = frame.inputs.holdout != nullptr;
  const Picture background = holds_out ? clean_plate(frame, clean) : clean;
  Warp warped(frame, background, for_each_row);
  std::optional<Warp> backdrop;
  if (frame.mirage)
    warped.reflect(backdrop.emplace(frame, frame.mirage->backdrop, for_each_row),
                   frame.mirage->top);
  // The haze changes a pixel by as much as shows of what it does to the background. Straight alpha
  // weighs each of the three colours in that.
  const auto held_out = [&](int plane, int x, int y, const Flow& flow) {
    const auto levels = [&](int of) {
      return std::array{level(clean, of, x, y), warped.level_at(of, x, y, flow),
                        level(background, of, x, y)};
    };
    const auto sum = [open =
                          openness(holdout_at(frame, plane, x, y))](std::array<double, 3> terms) {
      return terms[0] + open * (terms[1] - terms[2]);
    };
    const std::array own = levels(plane);
    if (!clean.format.has_straight_alpha()) return sum(own);
    const std::array alphas = levels(clean.format.colour_planes());
    if (plane == clean.format.colour_planes()) return std::max(sum(alphas), 0.0);
    const double product = sum({own[0] * alphas[0], own[1] * alphas[1], own[2] * alphas[2]});
    return unweighed(clean.format, product, sum(alphas), own[0]);
  };
  for (int plane = 0; plane < clean.format.planes(); ++plane) {
    const Size size = clean.planes[plane].size;
    for_each_row(size.height, [&](int y) {
      for (int x = 0; x < size.width; ++x) {
        const Flow flow = flow_of_sample(flows, halvings(clean.format, plane), x, y);
        double value = level(clean, plane, x, y);
        if (!changes_nothing(flow)) {
          value = holds_out ? held_out(plane, x, y, flow) : warped.level_at(plane, x, y, flow);
        }
        set_level(out, plane, x, y, value);
      }
    });
  }
}

}  // namespace hazegen::reference
