// Long values, such as keyframes, that many of a manifest's entries have in common.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sweep/json.h"

namespace hazegen {

/// Holds each long word once. In a packed entry, a parameter, a varied value or a command with such
/// words is {"pieces": [...]}, where a piece is text or the number of a word.
class SharedText {
 public:
  Json pack(Json entry);
  Json unpack(Json entry) const;
  /// Adds the words that a packed entry uses to an object, by number.
  void collect(Json entry, Json& words) const;

  /// False for the JSON text of an entry that is the same packed and unpacked.
  static bool may_have_pieces(const std::string& text);
  static bool is_packed(const Json& value);

 private:
  Json pack_text(const std::string& text);

  std::map<std::string, size_t> numbers_;
  std::vector<const std::string*> words_;
};

}  // namespace hazegen
