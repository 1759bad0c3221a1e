#include "air/plume_eddies.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/heading.h"
#include "core/maths.h"
#include "core/plume_state.h"

namespace hazegen {
namespace {

/// Eddies of one size relative to the plume's width.
struct EddyOctave {
  double radius;  ///< In widths of the plume.
  double share;   ///< Of the displacement's variance.
};
constexpr EddyOctave kEddyOctaves[] = {{0.28, 0.3}, {0.15, 0.38}, {0.085, 0.32}};

/// How many eddies of an octave cover a point.
constexpr double kOverlap = 3;
/// An octave fades out as its radius falls from twice this to this, in widths.
constexpr double kSmallestRadius = 0.002;
/// No eddy is smaller than this part of the plume's length, which bounds their number.
constexpr double kSmallestOfLength = 1.0 / 150;

/// A unit vector, or `otherwise` for one too short to have a direction.
Point direction_of(Point vector, Point otherwise) {
  const double length = std::sqrt(vector.x * vector.x + vector.y * vector.y);
  return length > 1e-3 ? Point{vector.x / length, vector.y / length} : otherwise;
}

/// Random numbers from -1 to 1 that depend only on a key.
class SplitMix64 {
 public:
  explicit SplitMix64(std::uint64_t key) : state_(key) {}

  /// An independent stream for each number.
  SplitMix64 fork(std::int64_t number) const {
    return SplitMix64(
        SplitMix64(state_ ^ static_cast<std::uint64_t>(number) * 0xd1b54a32d192ed03).bits());
  }
  double next() { return static_cast<double>(bits() >> 11) * 0x1p-52 - 1; }

 private:
  std::uint64_t bits() {
    std::uint64_t x = state_ += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
  }

  std::uint64_t state_;
};

/// A cut across the plume, where the air has one age.
struct Section {
  Point centre;
  Point forward;
  double width;
  double sway;     ///< To the right of the centre.
  double slowing;  ///< The air's speed over that at the source.
  double heat;     ///< From 1 down to 0 at either end.
  /// The way that the plume runs here, and its length for each unit of age. Behind a source that
  /// moves, these differ from the air's own direction and speed.
  Point tangent;
  double pitch;
};

class Plume {
 public:
  Plume(const PlumeState& state, double aspect, SplitMix64 random)
      : state_(state), random_(random) {
    for (size_t i = 0; i < billows_.size(); ++i) {
      const double wavelength = state.first_width * 2.3 * std::pow(1.73, i);
      billows_[i] = {wavelength, (state.travel * (1 / wavelength)).closed_cycles() + random.next(),
                     random.next()};
    }
    for (int i = 0; i <= kSections; ++i) sections_[i] = cut(age_of(i), aspect);
    for (int i = 0; i <= kSections; ++i) find_course(i);
  }

  void place(std::vector<Eddy>& eddies) const {
    for (const EddyOctave& octave : kEddyOctaves) {
      for (int i = 0; i < kSections; ++i) {
        if (sections_[i].heat == 0 && sections_[i + 1].heat == 0) continue;
        const double first = std::log2(spacing(octave, sections_[i]));
        const double last = std::log2(spacing(octave, sections_[i + 1]));
        const auto finest = static_cast<int>(std::floor(std::min(first, last)));
        for (int tier = finest; tier < std::max(first, last) + 1; ++tier) {
          place_tier(octave, tier, i, eddies);
        }
      }
    }
  }

 private:
  static constexpr int kSections = 128;

  /// A wave that leaves the source with the air, and sways and swells the plume.
  struct Billow {
    double wavelength;  ///< In age.
    double turns;
    double swell_turns;
  };

  /// Sections lie closer near the source, where the eddies are small.
  double age_of(int section) const {
    const double t = 1.0 * section / kSections;
    return state_.oldest * t * (0.25 + 0.75 * t);
  }

  PlumeState::Birth birth_at(double age) const {
    const double place = age / state_.oldest * (PlumeState::kAges - 1);
    const int index = std::min(static_cast<int>(place), PlumeState::kAges - 2);
    const auto between = [&](double PlumeState::Birth::*value) {
      return std::lerp(state_.births[index].*value, state_.births[index + 1].*value, place - index);
    };
    using Birth = PlumeState::Birth;
    return {between(&Birth::x),     between(&Birth::y),      between(&Birth::direction),
            between(&Birth::width), between(&Birth::length), between(&Birth::spread),
            between(&Birth::drift)};
  }

  Section cut(double age, double aspect) const {
    const PlumeState::Birth birth = birth_at(age);
    // The speed falls as 1 / (1 + 2 distance / length), as the air takes in what is around it.
    const double slowing = 1 / std::sqrt(1 + 4 * age / birth.length);
    const double distance = birth.length * (1 / slowing - 1) / 2;
    // The stated width is where the heat is about half, and the eddies reach further.
    const double width = 1.3 * (birth.width + 2 * std::tan(birth.spread * kTau / 720) * distance);

    // A billow shows while it is a few times as long as the plume is wide.
    double sway = 0;
    double swell = 0;
    for (const Billow& billow : billows_) {
      const double octaves = std::log2(billow.wavelength * slowing / (2.5 * width));
      const double weight = smoothstep(1.5, 0, std::abs(octaves));
      const double turns = billow.turns - age / billow.wavelength;
      sway += weight * std::sin(kTau * turns);
      swell += weight * std::sin(kTau * (turns + billow.swell_turns));
    }
    const double freedom = smoothstep(0, 2 * birth.width, distance);
    // The wind carries slow air further aside, which bends the plume.
    const double aside = birth.drift * (1 - slowing) * 1.5;
    const Heading heading(birth.direction);
    const double rise = std::min(0.35 * birth.width, 0.1 * birth.length);
    return {.centre = {birth.x + heading.x * distance + heading.y * aside,
                       birth.y / aspect + heading.y * distance - heading.x * aside},
            .forward = {heading.x, heading.y},
            .width = width * (1 + 0.13 * freedom * swell),
            .sway = 0.12 * freedom * width * sway,
            .slowing = slowing,
            .heat = smoothstep(0, rise, distance) *
                    smoothstep(birth.length, 0.3 * birth.length, distance)};
  }

  void find_course(int index) {
    constexpr int kReach = 3;
    const int first = std::max(index - kReach, 0);
    const int last = std::min(index + kReach, kSections);
    const double ages = age_of(last) - age_of(first);
    const Point run{(sections_[last].centre.x - sections_[first].centre.x) / ages,
                    (sections_[last].centre.y - sections_[first].centre.y) / ages};
    Section& section = sections_[index];
    // The limits keep the number of eddies bounded when the source jumps, or keeps up with its air.
    section.pitch = std::clamp(std::hypot(run.x, run.y), section.slowing / 2, 8 * section.slowing);
    section.tangent = direction_of(run, section.forward);
  }

  double radius(const EddyOctave& octave, const Section& section) const {
    return std::max({octave.radius * state_.scale * section.width, kSmallestRadius,
                     state_.oldest / PlumeState::kLifeInLengths * kSmallestOfLength});
  }

  /// How many eddies lie side by side.
  int abreast(const EddyOctave& octave) const {
    constexpr double kMost = 32;
    return static_cast<int>(std::min(std::ceil(1 / (octave.radius * state_.scale)), kMost));
  }

  /// The age from one row of eddies to the next that would give kOverlap.
  double spacing(const EddyOctave& octave, const Section& section) const {
    const double size = radius(octave, section);
    const double area = std::numbers::pi * size * size * state_.stretch;
    const double breadth = std::max(section.width, size);
    return std::max(area * abreast(octave) / (kOverlap * breadth), 0.3 * size) / section.pitch;
  }

  /// The octave's part of the variance, once those that are too small have given theirs up.
  double share(const EddyOctave& octave, const Section& section) const {
    const auto kept = [&](const EddyOctave& each) {
      if (&each == kEddyOctaves) return each.share;
      return each.share * smoothstep(kSmallestRadius, 2 * kSmallestRadius,
                                     each.radius * state_.scale * section.width);
    };
    double total = 0;
    for (const EddyOctave& each : kEddyOctaves) total += kept(each);
    return kept(octave) / total;
  }

  /// Rows of eddies leave the source at a fixed spacing, so that no keyframe can reshuffle them.
  /// Eddies grow and slow, and so need ever wider spacing: there is a tier for each power of two,
  /// and each shows only while its spacing is near the one that is needed.
  void place_tier(const EddyOctave& octave, int tier, int section,
                  std::vector<Eddy>& eddies) const {
    const Section& young = sections_[section];
    const Section& old = sections_[section + 1];
    if (share(octave, young) == 0 && share(octave, old) == 0) return;
    const double gap = std::ldexp(1.0, tier);
    const Motion rows = state_.travel * (1 / gap);
    const double newest = rows.closed_cycles();
    const auto rows_per_loop =
        static_cast<std::int64_t>(rows.per_loop == 0 ? 0 : std::max(1.0, rows.whole_per_loop()));
    const SplitMix64 tier_random = random_.fork(&octave - kEddyOctaves).fork(tier);
    const double first_age = age_of(section);
    const double ages = age_of(section + 1) - first_age;
    const int count = abreast(octave);

    // Each eddy is up to a row later than its own, so the row before the section may reach into it.
    const auto first_row = static_cast<std::int64_t>(std::floor(newest - (first_age + ages) / gap));
    for (auto row = first_row; static_cast<double>(row) <= newest - first_age / gap; ++row) {
      const SplitMix64 row_random =
          tier_random.fork(rows_per_loop > 0 ? floor_mod(row, rows_per_loop) : row);
      for (int place = 0; place < count; ++place) {
        SplitMix64 random = row_random.fork(place);
        const double age = (newest - static_cast<double>(row) - (random.next() + 1) / 2) * gap;
        const double t = (age - first_age) / ages;
        if (t < 0 || t >= 1) continue;
        const double side = (2 * place + 1 + random.next()) / count - 1;
        add_eddy(octave, blend(young, old, t), gap, age, side, random, eddies);
      }
    }
  }

  static Section blend(const Section& a, const Section& b, double t) {
    const auto mix = [t](double from, double to) { return from + (to - from) * t; };
    const auto between = [&](Point from, Point to) {
      return Point{mix(from.x, to.x), mix(from.y, to.y)};
    };
    return {between(a.centre, b.centre),
            direction_of(between(a.forward, b.forward), a.forward),
            mix(a.width, b.width),
            mix(a.sway, b.sway),
            mix(a.slowing, b.slowing),
            mix(a.heat, b.heat),
            direction_of(between(a.tangent, b.tangent), a.tangent),
            mix(a.pitch, b.pitch)};
  }

  /// `side` is from -1 at the plume's left edge to 1 at its right.
  void add_eddy(const EddyOctave& octave, const Section& section, double gap, double age,
                double side, SplitMix64 random, std::vector<Eddy>& eddies) const {
    const double presence = smoothstep(1, 0, std::abs(std::log2(spacing(octave, section) / gap)));
    const double heat = section.heat * smoothstep(1.15, 0.3, std::abs(side));
    const double variance = presence * share(octave, section);
    if (variance * heat == 0) return;

    const double thin = radius(octave, section) * (1 + 0.2 * random.next());
    const double tall = thin * state_.stretch;
    const double overlap = std::numbers::pi * thin * tall * abreast(octave) /
                           (std::max(section.width, thin) * gap * section.pitch);
    // Each turns from a converging lens to a diverging one and back, and wanders, as it goes.
    const double phase = random.next();
    const double turns = phase + age / gap * 0.07 * (1 + 0.5 * random.next());
    const double lens = std::numbers::sqrt2 * std::sin(kTau * turns);
    const double aside =
        section.sway + side * section.width / 2 + 0.4 * thin * std::cos(kTau * turns);
    // Round lenses of amplitude 1 give a variance on each axis of a sixtieth of their overlap.
    const double flat = 1 / state_.stretch;
    const double amplitude =
        state_.strength * heat * lens * std::sqrt(variance * 120 / overlap / (1 + flat * flat));
    // The profile's mean over an eddy is a third.
    const double density = variance * heat * 3 / overlap;

    const Point forward = section.forward;
    const Point right{forward.y, -forward.x};
    const auto times = [](Point p, double factor) { return Point{p.x * factor, p.y * factor}; };
    const auto reach = [=](double a, double b) {
      return std::sqrt(a * a * thin * thin + b * b * tall * tall);
    };
    eddies.push_back({.centre = {section.centre.x + section.tangent.y * aside,
                                 section.centre.y - section.tangent.x * aside},
                      .velocity = times(forward, section.slowing * state_.travel.per_second),
                      .short_axis = times(right, 1 / thin),
                      .long_axis = times(forward, 1 / tall),
                      .across = times(right, amplitude),
                      .along = times(forward, amplitude * flat),
                      .reach = {reach(right.x, forward.x), reach(right.y, forward.y)},
                      .density = density,
                      .tint = density * state_.tint});
  }

  const PlumeState& state_;
  SplitMix64 random_;
  std::array<Billow, 7> billows_{};
  std::array<Section, kSections + 1> sections_{};
};

}  // namespace

std::vector<Eddy> place_eddies(const Moment& moment, double aspect) {
  std::vector<Eddy> eddies;
  const SplitMix64 random(moment.params.world.seed);
  for (size_t i = 0; i < moment.plumes.size(); ++i) {
    Plume(*moment.plumes[i], aspect, random.fork(static_cast<std::int64_t>(i))).place(eddies);
  }
  return eddies;
}

}  // namespace hazegen
