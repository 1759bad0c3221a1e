#include "hazegen/param_spec.h"

#include <algorithm>

#include "core/param_field.h"
#include "hazegen/atmosphere.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

[[noreturn]] void refuse_value(const ParamSpec& spec, std::string_view text) {
  const bool is_bad_timecode =
      spec.unit == "s" && text.find(':') != std::string_view::npos && !is_timecode(text);
  throw UsageError("--" + std::string(spec.name) + " takes " + spec.accepts() + ", not " +
                   quote(text) + (is_bad_timecode ? "; with colons, write M:SS or H:MM:SS" : ""));
}

void validate_tile(const Params& params) {
  if (params.haze.field == Haze::kPlume || params.haze.field == Haze::kAtmosphere) {
    throw UsageError("--tile repeats turbulence, fbm, voronoi and sine, not --haze " +
                     find_param("haze").format(params));
  }
  if (!params.plume.list.empty()) throw UsageError("--tile cannot repeat a --plume");
  if (params.mirage.heat > 0) throw UsageError("--tile cannot repeat a mirage; set --mirage 0");
}

}  // namespace

double& ParamSpec::number(Params& params) const {
  double* const value = field->number(params);
  if (!value) throw UsageError("--" + std::string(name) + " takes " + accepts());
  return *value;
}

double ParamSpec::number(const Params& params) const { return number(const_cast<Params&>(params)); }

std::string ParamSpec::accepts() const {
  const std::string range = " from " + format_number(min) + " to " + format_number(max) +
                            (unit.empty() ? "" : " ") + std::string(unit);
  switch (type) {
    case ParamType::kNumber:
      if (unit == "s") return "a time" + range;
      return "a number" + range + (takes_pixels(*this) ? ", or pixels as in 3px" : "");
    case ParamType::kInteger: return "a whole number" + range;
    case ParamType::kBoolean: return "true or false";
    case ParamType::kChoice: return "one of " + join(choices, ", ");
    case ParamType::kColour: return "R,G,B from 0 to 1, or #RRGGBB";
    case ParamType::kSize:
      return std::string(unit) + ", each from 1 to " + std::to_string(kMaxSide) +
             " and their product at most " + std::to_string(kMaxPixels) +
             (unit == "WxH" ? ", or a name such as 1080p or 4k" : "");
    case ParamType::kRate: return "a number or a fraction" + range;
    case ParamType::kPath: return "a file's name";
    case ParamType::kText: return "a name";
    case ParamType::kOptions: return "KEY=VALUE";
  }
  return {};
}

void ParamSpec::parse(std::string_view text, Params& params) const {
  if (!field->parse(*this, text, params)) refuse_value(*this, text);
}

std::string ParamSpec::format(const Params& params) const { return field->format(*this, params); }

void check_frame_size(Size size) {
  if (within_limits(size)) return;
  throw UsageError("a frame's size is " + find_param("size").accepts() + ", not " +
                   format_size(size));
}

const ParamSpec& find_param(std::string_view name) {
  std::string dashed(trim(name));
  std::ranges::replace(dashed, '_', '-');
  const auto table = param_table();
  const auto found = std::ranges::find(table, dashed, &ParamSpec::name);
  if (found != table.end()) return *found;

  std::vector<std::string_view> names;
  for (const ParamSpec& spec : table) names.push_back(spec.name);
  throw UsageError("unknown parameter " + quote(name) + did_you_mean(dashed, names));
}

void validate(const Params& params) {
  for (const ParamSpec& spec : param_table()) {
    if (!spec.field->is_in_range(spec, params)) refuse_value(spec, spec.format(params));
  }
  if (params.plume.list.size() > kMaxPlumes) {
    throw UsageError("--plume takes at most " + std::to_string(kMaxPlumes) + " plumes, not " +
                     std::to_string(params.plume.list.size()));
  }
  if (params.haze.tile) validate_tile(params);
  if (params.haze.field == Haze::kAtmosphere) validate(params.atmosphere);
  const TurbulenceParams& air = params.turbulence;
  if (params.haze.field == Haze::kTurbulence && air.inner_scale > air.outer_scale) {
    throw UsageError("--inner-scale takes a number up to --outer-scale, which is " +
                     format_number(air.outer_scale) + " widths, not " +
                     format_number(air.inner_scale));
  }
}

}  // namespace hazegen
