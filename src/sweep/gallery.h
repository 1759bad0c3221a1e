#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace hazegen {

/// index.html for the manifest's array of jobs, given as JSON text.
std::string gallery_page(std::string_view jobs);

/// Whether gallery_page made this file.
bool is_gallery(const std::filesystem::path& file);

}  // namespace hazegen
