// What an output's name asks for, and what a file of that kind can hold.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "files/file_pattern.h"
#include "hazegen/params.h"
#include "picture/picture_spec.h"

namespace hazegen {

enum class Container { kMp4, kMov, kMatroska, kWebm, kGif, kY4m, kPng, kFlo, kExr };

struct OutputFormat {
  std::string path;
  Container container = Container::kY4m;
  Codec codec = Codec::kAuto;  ///< Stays kAuto in a container that has no choice of codec.
  std::optional<int> bit_depth;
  std::optional<FilePattern> pattern;  ///< For a numbered sequence of pictures.

  /// A file for each picture, as opposed to a clip.
  bool holds_one_picture() const { return container >= Container::kPng; }
  bool is_single_picture() const { return holds_one_picture() && !pattern; }
  bool can_hold(Codec wanted) const;
  bool can_hold_depth(int depth) const;
  /// Such as "PNG" or "h264 in MP4".
  std::string name() const;
};

/// The format that the extension picks, with its usual codec. Standard output, and a FIFO or
/// device with no known extension, get Y4M.
std::optional<OutputFormat> format_for(const std::string& path);

/// How pictures like `source` are stored: as they are where the format can hold that and players
/// will show it, and otherwise as near as it comes.
PictureSpec stored_spec(const OutputFormat& format, const PictureSpec& source);

/// The same picture with the channels that `--channels` asks for, and with no profile.
PictureSpec with_channels(PictureSpec spec, OutputChannels channels);

/// Whether the codec is for playing, as opposed to editing.
bool is_for_delivery(Codec codec);

/// The size in the file, which has an added column or row where the codec needs an even one.
Size coded_size(const OutputFormat& format, Size size);

/// As `--codec` spells it.
std::string_view codec_name(Codec codec);

}  // namespace hazegen
