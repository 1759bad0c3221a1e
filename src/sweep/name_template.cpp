#include "sweep/name_template.h"

#include <algorithm>
#include <cctype>
#include <climits>

#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

std::string safe_label(std::string label) {
  if (label.empty()) return "none";
  for (char& letter : label) {
    const bool is_control = static_cast<unsigned char>(letter) < 0x20 || letter == 0x7f;
    if (is_control || std::string_view("/\\%:").find(letter) != std::string_view::npos)
      letter = '_';
  }
  // Only before a letter or a digit, as in a colour, is a # sure not to number a sequence.
  for (size_t i = 0; i < label.size(); ++i) {
    if (label[i] == '#' && std::isalnum(static_cast<unsigned char>(label[i + 1])) == 0)
      label[i] = '_';
  }
  if (label.front() == '.' || label.front() == '~') label.front() = '_';
  return label;
}

size_t index_of_place(std::string_view place, std::span<const std::string_view> names) {
  std::string name(trim(place));
  std::ranges::replace(name, '_', '-');
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return found - names.begin();
  throw UsageError("an output's name takes {" + join(names, "}, {") + "}, not " +
                   quote("{" + std::string(place) + "}"));
}

}  // namespace

NameTemplate::NameTemplate(std::string_view text, std::span<const std::string_view> names)
    : literals_(1) {
  for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(1)) {
    if (rest.starts_with("{{") || rest.starts_with("}}")) {
      rest.remove_prefix(1);
    } else if (rest.starts_with('{') || rest.starts_with('}')) {
      const size_t close = rest.find('}');
      if (close == 0 || close == std::string_view::npos) {
        throw UsageError(quote(text) + " has an unpaired brace; write a plain one twice");
      }
      // Seed 1's frame 10 and seed 11's frame 0 would be one file.
      if (literals_.back().ends_with("%d") || rest.substr(close + 1).starts_with("%d")) {
        throw UsageError(quote(text) + " runs a value into the frame number; put a _ between them");
      }
      places_.push_back(index_of_place(rest.substr(1, close - 1), names));
      literals_.emplace_back();
      rest.remove_prefix(close);
      continue;
    }
    literals_.back() += rest.front();
  }
}

std::string NameTemplate::fill(std::span<const std::string> labels) const {
  std::string name = literals_.front();
  for (size_t i = 0; i < places_.size(); ++i) {
    name += safe_label(labels[places_[i]]) + literals_[i + 1];
  }
  for (const std::string_view part : split(name, '/')) {
    if (part.size() > NAME_MAX) {
      throw UsageError(quote(part) + " is too long for a file's name; use {index} instead");
    }
  }
  return name;
}

std::filesystem::path NameTemplate::folder() const {
  const std::filesystem::path folder = std::filesystem::path(literals_.front()).parent_path();
  return folder.empty() ? "." : folder;
}

}  // namespace hazegen
