#include "hazegen/hazegen.h"

#include "api/settings_job.h"
#include "config/layers.h"

namespace hazegen {

ClipJob make_clip_job(const Settings& settings, const ClipOutputs& outputs,
                      const Execution& execution) {
  ClipJob job{settings.layers().resolve(), outputs, execution, settings.layers().preset_files()};
  job.look.validate();
  return job;
}

ClipReport render_clip(const Settings& settings, const ClipOutputs& outputs,
                       const Execution& execution, const ClipControl& control) {
  return run_clip(make_clip_job(settings, outputs, execution), control);
}

std::string_view version() { return HAZEGEN_VERSION; }

}  // namespace hazegen
