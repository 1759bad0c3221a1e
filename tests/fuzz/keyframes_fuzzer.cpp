#include "core/look.h"
#include "fuzzer.h"

namespace hazegen {
namespace {

void check_value(const ParamSpec& param, std::string_view text) {
  Look look;
  look.set(param, text);
  look = look.for_frame({640, 360});
  if (const Track* const track = look.track(param)) {
    for (const Keyframe& keyframe : track->keyframes) {
      require(track->at(keyframe.time) == keyframe.value);
      const double earlier = track->at(keyframe.time * 0.9);
      require(earlier >= param.min && earlier <= param.max);
    }
  }
  try {
    Look again;
    again.set(param, look.get(param));
    require(again.get(param) == look.get(param));
    require(again.for_frame({640, 360}).params() == look.params());
  } catch (const UsageError&) {
    require(false);
  }
}

}  // namespace

// The first byte picks a length or a time.
void fuzz(std::string_view text) {
  if (!text.empty())
    check_value(find_param(text[0] % 2 == 0 ? "wind" : "boil-time"), text.substr(1));
}

}  // namespace hazegen
