// Makes a ParamSpec of each row of hazegen/param_table.inc.
#include <cstdint>
#include <type_traits>

#include "core/param_field.h"
#include "hazegen/limits.h"

namespace hazegen {
namespace {

using Text = std::string_view;

constexpr Text kHazeNames[] = {
    "none",
#define HAZEGEN_FIELD(enumerator, name, ...) name,
#include "hazegen/registry.inc"
};
constexpr Text kMaskNames[] = {
#define HAZEGEN_MASK(enumerator, name, ...) name,
#include "hazegen/registry.inc"
};
constexpr Text kSceneNames[] = {
#define HAZEGEN_SCENE(enumerator, name, ...) name,
#include "hazegen/registry.inc"
};

struct Range {
  double min;
  double max;
  Text unit;
};

// The kinds of row. The member's type decides the rest.

ParamSpec plain(Text name, Text help) { return {.name = name, .help = help}; }

ParamSpec path(Text name, Text help) {
  return {.name = name, .type = ParamType::kPath, .help = help};
}

template <size_t kCount>
ParamSpec choice(Text name, const Text (&choices)[kCount], Text help) {
  return {.name = name, .help = help, .choices = {choices, choices + kCount}};
}

ParamSpec fixed(Text name, Range range, Text help) {
  return {.name = name, .help = help, .unit = range.unit, .min = range.min, .max = range.max};
}

ParamSpec animated(Text name, Range range, Text help, Animation animation = Animation::kValue) {
  ParamSpec spec = fixed(name, range, help);
  spec.animation = animation;
  return spec;
}

ParamSpec rate(Text name, Range range, Text help, Text scale = {}) {
  ParamSpec spec = animated(name, range, help, Animation::kRate);
  spec.rate_scale = scale;
  return spec;
}

ParamSpec period(Text name, Range range, Text help) {
  return animated(name, range, help, Animation::kPeriod);
}

template <class Value>
constexpr ParamType type_of() {
  using enum ParamType;
  if constexpr (requires(Value value) { value.has_value(); }) {
    return type_of<typename Value::value_type>();
  }
  if (std::is_same_v<Value, bool>) return kBoolean;
  if (std::is_integral_v<Value>) return kInteger;
  if (std::is_enum_v<Value>) return kChoice;
  if (std::is_same_v<Value, Colour>) return kColour;
  if (std::is_same_v<Value, Size>) return kSize;
  if (std::is_same_v<Value, Rate>) return kRate;
  if (std::is_same_v<Value, std::string>) return kText;
  if (std::is_same_v<Value, std::vector<std::string>>) return kOptions;
  return kNumber;
}

template <class Value>
void add_row(std::vector<ParamSpec>& table, Text heading, Value& (*locate)(Params&),
             ParamSpec spec) {
  if (spec.type != ParamType::kPath) spec.type = type_of<Value>();
  spec.group = heading;
  spec.field = std::make_shared<TypedField<Value>>(locate);
  table.push_back(std::move(spec));
}

std::vector<ParamSpec> make_table() {
  std::vector<ParamSpec> table;
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define HAZEGEN_GROUP(Group, member, heading) \
  {                                           \
    constexpr Text kHeading = heading;        \
    static constexpr auto kGroup = &Params::member;
#define HAZEGEN_PARAM(Type, member, initial, ...) \
  add_row<Type>(                                  \
      table, kHeading, [](Params& all) -> Type& { return (all.*kGroup).member; }, __VA_ARGS__);
#define HAZEGEN_END_GROUP(Group) }
// NOLINTEND(bugprone-macro-parentheses)
#include "hazegen/param_table.inc"
  return table;
}

}  // namespace

std::span<const ParamSpec> param_table() {
  static const std::vector<ParamSpec> table = make_table();
  return table;
}

}  // namespace hazegen
