#pragma once

#include <string>

namespace hazegen {

/// From iOS 18, a photo's metadata, gain map and mattes also refer to a tone-mapped version of it,
/// and libheif before 1.18 refuses the file for that. This keeps only the references that the
/// primary image needs. No other byte moves.
void simplify_heif_references(std::string& file);

}  // namespace hazegen
