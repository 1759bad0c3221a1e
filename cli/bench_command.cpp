#include "cli/console.h"
#include "cli/idle_flags.h"
#include "cli/json.h"
#include "cli/report.h"
#include "cli/run.h"

namespace hazegen::cli {

void run_bench(const Arguments& arguments) {
  Request request = read_request(arguments);
  // The whole pipeline runs, but its frames go out as raw planes, whatever a preset would encode.
  request.outputs.out = "/dev/null";
  for (const ParamSpec& param : param_table()) {
    if (param.group == "Encoding" && param.name != "bit-depth") {
      request.settings.set(param.name, input_default(param));
    }
  }
  note_idle_flags(arguments, request.settings);
  const ClipReport report = render_with_progress(request);
  log_detail(stage_times(report));
  if (!arguments.has("json")) return print(summarise(report) + '\n');

  const Json figures{{"frames", report.frames},
                     {"width", report.width},
                     {"height", report.height},
                     {"target", report.target},
                     {"threads", usable_threads(request.execution.threads)},
                     {"seconds", report.seconds},
                     {"decode_seconds", report.decode_seconds},
                     {"render_seconds", report.render_seconds},
                     {"fps", static_cast<double>(report.frames) / report.seconds}};
  print(figures.dump(2) + '\n');
}

}  // namespace hazegen::cli
