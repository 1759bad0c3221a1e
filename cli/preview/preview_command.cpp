#include "cli/console.h"
#include "cli/idle_flags.h"
#include "cli/preview/browser.h"
#include "cli/preview/server.h"
#include "cli/preview/session.h"
#include "cli/run.h"
#include "cli/signals.h"

namespace hazegen::cli {

void run_preview(const Arguments& arguments) {
  constexpr int kLastPort = 65535;
  const auto port = static_cast<int>(arguments.whole_number("port", 0, kLastPort).value_or(0));
  const Request request = read_request(arguments);
  preview::Session session(arguments, request);
  preview::Server server(port, session.routes());
  note_idle_flags(arguments, request.settings);

  print(server.address() + '\n');
  log_info("The preview is at that address until you press Ctrl+C");
  if (!arguments.has("no-open")) preview::open_in_browser(server.one_time_address());
  // A signal ends the program sooner than a browser's idle connections would.
  const std::stop_callback on_signal(interruption(),
                                     [&] { log_info("The last look was: " + session.end()); });
  server.serve_until(interruption());
  throw Cancelled();
}

}  // namespace hazegen::cli
