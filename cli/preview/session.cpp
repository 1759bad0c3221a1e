#include "cli/preview/session.h"

#include <filesystem>

#include "cli/preview/description.h"
#include "hazegen/limits.h"
#include "hazegen/text.h"

namespace hazegen::cli::preview {
namespace {

std::string first_output(const ClipOutputs& outputs) {
  std::string first;
  for (const OutputSpec& output : kOutputTable) {
    const std::string& path = outputs.*output.path;
    if (path == "-" || path == "/dev/stdout") {
      throw UsageError("the preview prints its address on stdout, so --" +
                       std::string(output.name) + " must be a file");
    }
    if (first.empty()) first = path;
  }
  return first;
}

std::int64_t whole_number(const Json& call, const std::string& key, double min, double max) {
  const std::optional<double> number = parse_whole_number(call.at(key).dump(), min, max);
  if (!number) {
    throw UsageError("the " + key + " is a whole number from " + format_number(min) + " to " +
                     format_number(max));
  }
  return static_cast<std::int64_t>(*number);
}

}  // namespace

Session::Session(const Arguments& arguments, const Request& request)
    : maker_(arguments, request),
      input_(request.settings.params().source.input),
      output_(first_output(request.outputs)),
      playback_(request.outputs, request.execution),
      thumbnails_(request.outputs, request.execution),
      render_(request.outputs, request.execution) {
  choose({{"choices", maker_.first_choices()}});
  if (!output_.empty()) check_clip(request.settings, request.outputs, request.execution);
}

Routes Session::routes() {
  const auto then_status = [this](const auto& action) {
    return [this, action](const Json& call) {
      action(call);
      return json_reply(render_.status());
    };
  };
  return {{"open", [this](const Json&) { return open_page(); }},
          {"choose", [this](const Json& call) { return choose(call); }},
          {"frame", [this](const Json& call) { return draw(call, playback_); }},
          {"thumbnail", [this](const Json& call) { return draw(call, thumbnails_); }},
          {"preset", [this](const Json& call) { return save_preset(call); }},
          {"render", then_status([this](const Json& call) {
             render_.start(look_of(call)->look.settings, call.value("agrees", false));
           })},
          {"cancel", then_status([this](const Json&) { render_.cancel(); })},
          {"status", then_status([](const Json&) {})}};
}

std::string Session::end() {
  render_.cancel();
  const std::lock_guard lock(mutex_);
  return chosen_->look.command;
}

std::shared_ptr<const Session::Choice> Session::look_of(const Json& call) {
  const Json& choices = call.at("choices");
  {
    const std::lock_guard lock(mutex_);
    if (chosen_ && chosen_->choices == choices) return chosen_;
  }
  return std::make_shared<const Choice>(Choice{choices, maker_.make(choices)});
}

Reply Session::open_page() {
  const std::lock_guard lock(mutex_);
  return json_reply({{"params", describe_params()},
                     {"presets", describe_presets()},
                     {"choices", chosen_->choices},
                     {"input", input_},
                     {"output", output_}});
}

Reply Session::choose(const Json& call) {
  const std::shared_ptr<const Choice> choice = look_of(call);
  const Look& look = choice->look;
  const ClipExtent clip = playback_.extent(look.settings);
  validate(look.settings.for_frame(clip.size).at(clip.time_of(0), clip.loop_period).params);
  const std::lock_guard lock(mutex_);
  chosen_ = choice;
  return json_reply(describe_look(look, clip));
}

/// The body is the frame, then the clean frame and the mask if they were asked for.
Reply Session::draw(const Json& call, Playback& playback) {
  const std::shared_ptr<const Choice> choice = look_of(call);
  const Look& look = choice->look;
  const ClipExtent clip = playback.extent(look.settings);
  const std::int64_t frame = whole_number(call, "frame", 0, static_cast<double>(clip.frames - 1));
  const Size size{static_cast<int>(whole_number(call, "width", 1, kMaxSide)),
                  static_cast<int>(whole_number(call, "height", 1, kMaxSide))};
  check_frame_size(size);

  const size_t frame_bytes = 4 * size.area();
  const size_t clean_bytes = call.value("clean", false) ? frame_bytes : 0;
  const size_t mask_bytes = call.value("mask", false) ? size.area() : 0;
  Reply reply{"application/octet-stream", std::string(frame_bytes + clean_bytes + mask_bytes, 0)};
  const std::span bytes = std::as_writable_bytes(std::span(reply.body));
  playback.draw(look.settings, frame,
                {size, bytes.first(frame_bytes), bytes.subspan(frame_bytes, clean_bytes),
                 bytes.last(mask_bytes)});
  reply.headers["Hazegen-Frame"] = json_text(describe_frame(look, clip, frame));
  return reply;
}

Reply Session::save_preset(const Json& call) {
  Settings settings = look_of(call)->look.settings;
  // A preset's paths start from its folder, and the browser picks that.
  for (const ParamSpec& param : param_table()) {
    const std::string path = param.type == ParamType::kPath ? settings.get(param.name) : "";
    if (!path.empty()) settings.set(param.name, std::filesystem::absolute(path).string());
  }
  return {"application/toml", settings.to_preset()};
}

}  // namespace hazegen::cli::preview
