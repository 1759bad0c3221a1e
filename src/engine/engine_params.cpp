#include "hazegen/engine_params.h"

namespace hazegen {

bool engine_reads(const ParamSpec& param) {
  const std::string_view name = param.name;
  if (param.group == "Clip") {
    // The others give the loop its length.
    return name == "loop" || name == "duration" || name == "frames" || name == "fps";
  }
  if (param.group == "Source") return name == "scene";
  const bool scales_depth_file = name == "depth-near" || name == "depth-far";
  return param.group != "Encoding" && param.type != ParamType::kPath && !scales_depth_file;
}

}  // namespace hazegen
