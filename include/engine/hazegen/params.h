// The value of every parameter, in groups: `params.haze.strength`. param_table.inc lists them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hazegen/error.h"
#include "hazegen/units.h"

namespace hazegen {

enum class Haze {
  kNone,
#define HAZEGEN_FIELD(enumerator, ...) enumerator,
#include "hazegen/registry.inc"
};

enum class Mask {
#define HAZEGEN_MASK(enumerator, ...) enumerator,
#include "hazegen/registry.inc"
};

enum class Scene {
#define HAZEGEN_SCENE(enumerator, ...) enumerator,
#include "hazegen/registry.inc"
};

enum class BlurShape { kHorizontal, kRound };
enum class Filter { kLinear, kCubic };
enum class Edge { kClamp, kMirror, kWrap };
enum class OutputChannels { kAuto, kRgb, kRgba, kGrey };
enum class Transfer { kAuto, kSrgb, kLinear, kPq, kHlg };
enum class Road { kAuto, kStraight, kWinding, kNone };
enum class Terrain { kAuto, kMountains, kMesas, kDunes, kSaltFlat };
enum class Codec { kAuto, kH264, kHevc, kVp9, kProres, kProres4444, kFfv1 };

/// What a clip with no input to take them from gets.
inline constexpr Size kDefaultSize{1920, 1080};
inline constexpr Rate kDefaultRate{30, 1};
inline constexpr double kDefaultDuration = 10;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define HAZEGEN_GROUP(Group, ...) struct Group {
#define HAZEGEN_PARAM(Type, member, initial, ...) Type member = initial;
#define HAZEGEN_END_GROUP(Group)                 \
  bool operator==(const Group&) const = default; \
  }                                              \
  ;
#include "hazegen/param_table.inc"

struct Params {
#define HAZEGEN_GROUP(Group, member, heading) Group member;
#define HAZEGEN_PARAM(...)
#define HAZEGEN_END_GROUP(Group)
#include "hazegen/param_table.inc"

  bool operator==(const Params&) const = default;
};
// NOLINTEND(bugprone-macro-parentheses)

/// How many frames at `rate` fall in the clip's range, which lasts kDefaultDuration unless it says.
/// Throws UsageError for none.
HAZEGEN_API std::int64_t count_frames(const ClipParams& clip, Rate rate);

}  // namespace hazegen
