#include "reference/warp.h"

#include <map>
#include <optional>
#include <vector>

#include "reference/clean_plate.h"
#include "reference/optics.h"
#include "reference/pixels.h"
#include "reference/pyramid.h"

namespace hazegen::reference {
namespace {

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
      mean.sideways_sigma += flow.sideways_sigma * scale.x / 4;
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

/// The row is blurred again and again by ¼ ½ ¼, with taps 1, 2, 4... apart. Each value mixes the
/// two results on either side of its variance.
void blur_sideways(std::vector<double>& values, const std::vector<Flow>& flows, Edge edge) {
  const auto width = static_cast<int>(values.size());
  const double widest = std::ranges::max(flows, {}, &Flow::sideways_sigma).sideways_sigma;
  std::vector<double> blurred = values;
  double variance = 0;
  for (int spacing = 1; variance < widest * widest; spacing *= 2) {
    const double added = 0.5 * spacing * spacing;
    const auto at = [&, before = blurred](int x) { return before[inside_index(x, width, edge)]; };
    for (int x = 0; x < width; ++x) {
      blurred[x] = (at(x - spacing) + 2 * at(x) + at(x + spacing)) / 4;
      const double progress = (std::pow(flows[x].sideways_sigma, 2) - variance) / added;
      if (progress > 0) values[x] = mix(at(x), blurred[x], std::min(progress, 1.0));
    }
    variance += added;
  }
}

/// One row of a plane: each sample's flow, and what it sees, by texture and channel.
struct Line {
  int y;
  std::vector<Flow> flows;
  std::map<std::pair<int, int>, std::vector<double>> seen;
};

class Warp {
 public:
  Warp(const Frame& frame, const Picture& picture, const ForEachRow& for_each_row)
      : frame_(frame), picture_(picture), format_(picture.format) {
    const auto add = [&](int grid, const auto& texel) {
      pyramids_.emplace_back(frame,
                             Grid<double>::of(picture.planes[grid].size, for_each_row, texel),
                             1 << chroma_shift(format_, grid).width, frame.params.optics.edge,
                             frame.air.has_round_blur(frame.params));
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
    const Size halved = chroma_shift(format_, 1);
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

  double level_at(int plane, int x, Line& line) const {
    const int y = line.y;
    const Flow& flow = line.flows[x];
    const auto look = [&](int texture, int channel) {
      const bool disperses =
          format_.model != ColourModel::kGrey && frame_.params.optics.dispersion > 0;
      std::vector<double>& seen = line.seen[{texture, disperses ? channel : 1}];
      if (seen.empty()) seen = look_along(line, plane, texture, disperses ? channel : 1);
      return seen[x];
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
      value = unpremultiplied(format_, value, alpha, level(picture_, plane, x, y) - zero);
    }
    if (flow.tint == 0) return zero + value;
    const double cover = format_.alpha && format_.premultiplied ? alpha / format_.top_level() : 1;
    return zero +
           mix(value, level_of(format_, plane, frame_.params.plume.tint_colour) * cover, flow.tint);
  }

 private:
  int alpha_plane() const { return format_.colour_planes(); }

  std::vector<double> look_along(const Line& line, int plane, int texture, int channel) const {
    const double scale = dispersed(frame_.params, channel);
    const int mirrored_row = line.y - (mirrored_top_ >> chroma_shift(format_, plane).height);
    std::vector<double> seen;
    for (const Flow& flow : line.flows) {
      const double x = static_cast<double>(seen.size()) + flow.offset.x * scale;
      const auto along = [&](const Warp& picture, int row, double dy, double sigma) {
        return picture.pyramids_[texture].sample({x, row + dy * scale}, sigma, flow.blur);
      };
      const double ground = along(*this, line.y, flow.offset.y, flow.sigma);
      const Flow::Mirror& mirror = flow.mirror;
      seen.push_back(mirror.cover == 0
                         ? ground
                         : mix(ground, along(*mirrored_, mirrored_row, mirror.dy, mirror.sigma),
                               mirror.cover));
    }
    blur_sideways(seen, line.flows, frame_.params.optics.edge);
    return seen;
  }

  const Frame& frame_;
  const Picture& picture_;
  const PixelFormat& format_;
  std::vector<Pyramid> pyramids_;
  const Warp* mirrored_ = this;
  int mirrored_top_ = 0;
};

bool changes_nothing(const Flow& flow) {
  return flow.offset.x == 0 && flow.offset.y == 0 &&
         flow.sigma + flow.sideways_sigma + flow.blur + flow.tint + flow.mirror.cover == 0;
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
  const auto held_out = [&](int plane, int x, Line& line) {
    const int y = line.y;
    const auto levels = [&](int of) {
      return std::array{level(clean, of, x, y), warped.level_at(of, x, line),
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
    return unpremultiplied(clean.format, product, sum(alphas), own[0]);
  };
  for (int plane = 0; plane < clean.format.planes(); ++plane) {
    const Size size = clean.planes[plane].size;
    for_each_row(size.height, [&](int y) {
      Line line{y};
      for (int x = 0; x < size.width; ++x)
        line.flows.push_back(flow_of_sample(flows, chroma_shift(clean.format, plane), x, y));
      for (int x = 0; x < size.width; ++x) {
        double value = level(clean, plane, x, y);
        if (!changes_nothing(line.flows[x])) {
          value = holds_out ? held_out(plane, x, line) : warped.level_at(plane, x, line);
        }
        set_level(out, plane, x, y, value);
      }
    });
  }
}

}  // namespace hazegen::reference
