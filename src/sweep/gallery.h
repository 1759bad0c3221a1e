#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace hazegen {

/// index.html around the JSON text that gallery_data gives.
std::string gallery_page(std::string_view data);

/// Whether gallery_page made this file.
bool is_gallery(const std::filesystem::path& file);

}  // namespace hazegen
