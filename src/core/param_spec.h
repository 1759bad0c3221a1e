// The one table of parameters. Flags, preset keys, sweeps, help and the reference page read it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/params.h"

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

/// Whether a parameter takes keyframes, and how Timeline treats it.
enum class Animation {
  kNone,
  kValue,
  kRate,    ///< Per second: integrated over time, with `speed`.
  kPeriod,  ///< In seconds: its reciprocal is integrated.
};

/// The text of a parameter that the input or the output format decides.
inline constexpr std::string_view kAutomatic = "auto";

struct ParamSpec {
  using Field =
      std::variant<double Params::*, std::optional<double> Params::*, std::uint32_t Params::*,
                   std::optional<int> Params::*, bool Params::*, Colour Params::*,
                   std::optional<Size> Params::*, std::optional<Rate> Params::*,
                   std::string Params::*, std::vector<std::string> Params::*, Scene Params::*,
                   Haze Params::*, Mask Params::*, BlurShape Params::*, Filter Params::*,
                   Edge Params::*, Codec Params::*>;

  std::string_view name;
  Field field;
  ParamType type = ParamType::kNumber;
  std::string_view help;
  std::string_view group;
  std::string_view unit;
  double min = 0;
  double max = 0;
  /// In the order of the field's enumeration.
  std::vector<std::string_view> choices;
  Animation animation = Animation::kNone;
  /// A rate is multiplied by this before it is integrated, so that animating a pattern's scale
  /// does not make it race.
  double Params::*rate_scale = nullptr;

  bool animatable() const { return animation != Animation::kNone; }
  /// The field of an animatable parameter.
  double Params::*number() const { return std::get<double Params::*>(field); }

  /// What it takes, for messages and help: "a number from 0 to 1".
  std::string accepts() const;
  /// Sets the field from text, or throws a UsageError that gives the flag and what it takes.
  void parse(std::string_view text, Params& params) const;
  /// Text that `parse` turns back into the field's value. Options come one to a line.
  std::string format(const Params& params) const;
};

/// Every parameter, in the order that help lists them.
std::span<const ParamSpec> param_table();

/// The parameter of this name, where "_" may stand for "-". Throws a UsageError that offers the
/// nearest name.
const ParamSpec& find_param(std::string_view name);

}  // namespace hazegen
