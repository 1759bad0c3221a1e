#pragma once

#include <stop_token>
#include <string>
#include <string_view>

namespace hazegen {

/// The file gets all of the text or stays as it was. Throws Error or Cancelled.
void write_text_file(const std::string& path, std::string_view text, bool overwrite,
                     const std::stop_token& stop = {});

}  // namespace hazegen
