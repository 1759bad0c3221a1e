#include "sweep/shared_text.h"

#include <algorithm>

namespace hazegen {
namespace {

/// A few keyframes stay where people look for them.
constexpr size_t kLongWordBytes = 256;

template <class Visit>
void for_each_value(Json& entry, const Visit& visit) {
  if (entry.contains("command")) visit(entry["command"]);
  for (const char* const group : {"varied", "parameters"}) {
    if (!entry.contains(group)) continue;
    for (Json& value : entry[group]) visit(value);
  }
}

}  // namespace

bool SharedText::may_have_pieces(const std::string& text) {
  return text.find(R"({"pieces":)") != std::string::npos;
}

bool SharedText::is_packed(const Json& value) { return value.contains("pieces"); }

Json SharedText::pack_text(const std::string& text) {
  Json pieces = Json::array();
  size_t taken = 0;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find(' ', start), text.size());
    if (end - start >= kLongWordBytes) {
      if (start > taken) pieces.push_back(text.substr(taken, start - taken));
      const auto [word, is_new] =
          numbers_.try_emplace(text.substr(start, end - start), words_.size());
      if (is_new) words_.push_back(&word->first);
      pieces.push_back(word->second);
      taken = end;
    }
    start = end + 1;
  }
  if (pieces.empty()) return text;
  if (taken < text.size()) pieces.push_back(text.substr(taken));
  return {{"pieces", pieces}};
}

Json SharedText::pack(Json entry) {
  for_each_value(entry, [&](Json& value) {
    if (value.is_string()) value = pack_text(value.get_ref<const std::string&>());
  });
  return entry;
}

Json SharedText::unpack(Json entry) const {
  for_each_value(entry, [&](Json& value) {
    if (!is_packed(value)) return;
    std::string text;
    for (const Json& piece : value["pieces"]) {
      text += piece.is_string() ? piece.get_ref<const std::string&>() : *words_.at(piece);
    }
    value = std::move(text);
  });
  return entry;
}

void SharedText::collect(Json entry, Json& words) const {
  for_each_value(entry, [&](const Json& value) {
    if (!is_packed(value)) return;
    for (const Json& piece : value["pieces"]) {
      if (piece.is_string() || words.contains(piece.dump())) continue;
      words[piece.dump()] = *words_.at(piece);
    }
  });
}

}  // namespace hazegen
