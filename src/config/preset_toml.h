// The text of a preset file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/look.h"
#include "hazegen/presets.h"

namespace hazegen {

/// The `format` that saved presets carry. It rises when a preset of the last one would
/// otherwise change its look.
inline constexpr int kPresetFormat = 2;
inline constexpr std::size_t kMaxPresetBytes = std::size_t{8} << 20;

/// Relative paths start from `folder`. Throws a UsageError that gives `name` and the line.
Preset parse_preset(std::string_view toml, std::string_view name,
                    const std::filesystem::path& folder);

/// Every parameter of the look, so that no later change of a default alters it, for a file in
/// `folder`. Throws UsageError for a look that parse_preset would not get back.
std::string format_preset(const Look& look, const std::filesystem::path& folder);

}  // namespace hazegen
