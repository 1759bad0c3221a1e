#include "hazegen/hazegen.h"

#include "api/settings_job.h"

namespace hazegen {

ClipJob make_clip_job(const Settings& settings, const ClipOutputs& outputs,
                      const Execution& execution) {
  validate(settings.params());
  return {settings, outputs, execution};
}

ClipReport render_clip(const Settings& settings, const ClipOutputs& outputs,
                       const Execution& execution, const ClipControl& control) {
  return run_clip(make_clip_job(settings, outputs, execution), control);
}

}  // namespace hazegen
