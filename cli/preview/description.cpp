#include "cli/preview/description.h"

#include "hazegen/placement.h"
#include "hazegen/presets.h"
#include "hazegen/relevance.h"
#include "hazegen/text.h"

namespace hazegen::cli::preview {

Json describe_params() {
  Json list = Json::array();
  const auto add = [&](const ParamSpec& param) {
    if (!page_may_set(param)) return;
    Json& json = list.emplace_back(param_json(param));
    json["main"] = is_main(param);
    json["integrated"] = param.animation > Animation::kValue;
  };
  for (const ParamSpec* param : main_params()) add(*param);
  for (const ParamSpec& param : param_table()) {
    if (!is_main(param)) add(param);
  }
  return list;
}

Json describe_presets() {
  Json list = Json::array();
  for (const std::string_view name : built_in_preset_names()) {
    const SharedPreset preset = load_preset(std::string(name));
    Json sets = Json::object();
    for (const auto& [param, text] : preset->assignments) sets[std::string(param->name)] = text;
    list.push_back({{"name", name}, {"description", preset->description}, {"sets", sets}});
  }
  return list;
}

Json describe_look(const Look& look, const ClipExtent& clip) {
  Json texts = Json::object();
  for (const ParamSpec& param : param_table()) {
    if (page_may_set(param) && why_inactive(param, look.settings).empty()) {
      texts[std::string(param.name)] = look.settings.get(param.name);
    }
  }
  return {{"command", look.command},
          {"texts", texts},
          {"clip",
           {{"width", clip.size.width},
            {"height", clip.size.height},
            {"pixelAspect", clip.pixel_aspect},
            {"rate", clip.rate.per_second()},
            {"start", clip.time_of(0)},
            {"frames", clip.frames},
            {"loopPeriod", clip.loop_period}}}};
}

Json describe_frame(const Look& look, const ClipExtent& clip, std::int64_t frame) {
  const auto moment_of = [&](const Settings& settings) {
    return settings.for_frame(clip.size).at(clip.time_of(frame), clip.loop_period);
  };
  const Moment now = moment_of(look.settings);
  Json numbers = Json::object();
  for (const ParamSpec& param : param_table()) {
    if (param.type != ParamType::kNumber && param.type != ParamType::kInteger) continue;
    if (const auto number = parse_number(param.format(now.params))) {
      numbers[std::string(param.name)] = *number;
    }
  }

  Json plumes = Json::array();
  for (const Settings& settings : look.plumes) {
    const Params own = moment_of(settings).params;
    plumes.push_back({{"x", own.plume.x},
                      {"y", own.plume.y},
                      {"width", own.plume.width},
                      {"length", own.plume.length},
                      {"spread", own.plume.spread},
                      {"direction", own.haze.direction}});
  }
  const auto [anchor, sun_x, sun_y, zoom] = placement_of(now, clip.size);
  return {{"numbers", numbers},
          {"plumes", plumes},
          {"anchor", {{"right", anchor.x}, {"up", anchor.y}, {"scale", anchor.scale}}},
          {"sun", {{"x", sun_x}, {"y", sun_y}, {"zoom", zoom}}}};
}

}  // namespace hazegen::cli::preview
