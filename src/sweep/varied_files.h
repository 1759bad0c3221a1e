// The inputs, mattes and presets that `--vary` names.
#pragma once

#include <string>
#include <vector>

namespace hazegen {

/// The files that match the wildcards, in order of their bytes. A name that has none, or that a
/// file bears, is itself. Folders match only a pattern that ends in a slash, and notes such as .txt
/// and .xmp never do. Throws UsageError if nothing matches.
std::vector<std::string> find_files(const std::string& pattern);

/// What stands for a file in an output's name: "photo" for "in/photo.jpg", and "shot_frame" for
/// the sequence "in/shot/frame_%04d.png", since sequences often differ only in their folder. A
/// folder stands as its name.
std::string file_label(const std::string& file);

}  // namespace hazegen
