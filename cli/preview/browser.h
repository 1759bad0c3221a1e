#pragma once

#include <string>

namespace hazegen::cli::preview {

/// Asks the desktop to open the address, and does not wait. A failure is only a notice.
void open_in_browser(std::string address);

}  // namespace hazegen::cli::preview
