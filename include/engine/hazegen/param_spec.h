// The table of parameters, read-only. Front ends build their flags and controls from it.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hazegen/error.h"
#include "hazegen/params.h"

namespace hazegen {

enum class ParamType {
  kNumber,
  kInteger,
  kBoolean,
  kChoice,
  kColour,
  kSize,
  kRate,
  kPath,
  kText,
  kOptions,  ///< key=value pairs; setting it again adds to them.
};

/// Whether a parameter takes keyframes, and how they are treated.
enum class Animation {
  kNone,
  kValue,
  kRate,    ///< Per second: integrated over time, with `speed`.
  kPeriod,  ///< In seconds: its reciprocal is integrated.
};

/// The text of a parameter that the input or the output format decides.
inline constexpr std::string_view kAutomatic = "auto";

class ParamField;

struct HAZEGEN_API ParamSpec {
  std::string_view name;
  ParamType type = ParamType::kNumber;
  std::string_view help;
  std::string_view group;
  std::string_view unit;
  double min = 0;
  double max = 0;
  /// In the order of the member's enumeration.
  std::vector<std::string_view> choices;
  Animation animation = Animation::kNone;
  /// A rate is multiplied by the parameter of this name before it is integrated, so that animating
  /// a pattern's scale does not make it race.
  std::string_view rate_scale;
  /// For hazegen's own use.
  std::shared_ptr<const ParamField> field;

  bool animatable() const { return animation != Animation::kNone; }
  /// The value of an animatable parameter.
  double& number(Params& params) const;
  double number(const Params& params) const;

  /// What it takes, for messages and help: "a number from 0 to 1".
  std::string accepts() const;
  /// Sets the value from text, or throws a UsageError that gives the flag and what it takes.
  void parse(std::string_view text, Params& params) const;
  /// Text that `parse` turns back into the value. Options come one to a line.
  std::string format(const Params& params) const;
};

/// Every parameter, in the order that help lists them.
HAZEGEN_API std::span<const ParamSpec> param_table();

/// The parameter of this name, where "_" may stand for "-". Throws a UsageError that offers the
/// nearest name.
HAZEGEN_API const ParamSpec& find_param(std::string_view name);

/// Throws UsageError for a size past the limits.
HAZEGEN_API void check_frame_size(Size size);

/// Throws UsageError for a value out of range, or for values that contradict each other.
HAZEGEN_API void validate(const Params& params);

}  // namespace hazegen
