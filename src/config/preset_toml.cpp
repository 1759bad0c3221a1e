#include "config/preset_toml.h"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "core/plume_list.h"
#include "hazegen/error.h"
#include "hazegen/text.h"

namespace hazegen {
namespace {

namespace fs = std::filesystem;

bool names_a_file(const ParamSpec& param, std::string_view text) {
  return param.type == ParamType::kPath && !text.empty() && text != "-";
}

// Reading turns each value into the text of its flag, so that one setter checks both.

[[noreturn]] void refuse_toml_value(const ParamSpec& param) {
  throw UsageError(std::string(param.name) + " takes " + param.accepts() +
                   (param.animatable() ? ", or keyframes as [[TIME, VALUE], ...]" : ""));
}

std::string scalar_text(const ParamSpec& param, const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* number = node.as_floating_point()) return format_number(number->get());
  if (const auto* boolean = node.as_boolean()) return boolean->get() ? "true" : "false";
  if (const auto* clock = node.as_time(); clock && param.type == ParamType::kNumber) {
    const auto [hour, minute, second, nanosecond] = clock->get();
    return format_number(hour * 3600 + minute * 60 + second + nanosecond / 1e9) + 's';
  }
  refuse_toml_value(param);
}

std::string list_text(const ParamSpec& param, const toml::array& items, char separator) {
  std::string text;
  for (const toml::node& item : items) text += separator + scalar_text(param, item);
  return text.erase(0, 1);
}

std::string keyframes_text(const ParamSpec& param, const toml::array* keys) {
  if (!keys || keys->empty()) refuse_toml_value(param);
  std::string text;
  for (const toml::node& key : *keys) {
    if (!key.is_array() || key.as_array()->size() != 2) refuse_toml_value(param);
    text += ',' + list_text(param, *key.as_array(), ':');
  }
  return text.erase(0, 1);
}

std::string eased_keyframes_text(const ParamSpec& param, const toml::table& table) {
  for (const auto& [key, value] : table) {
    if (key != "keys" && key != "easing") {
      throw UsageError("keyframes have 'keys' and 'easing', not " + quote(key.str()));
    }
  }
  const toml::node* const node = table.get("easing");
  const std::string easing = node ? to_lower(scalar_text(param, *node)) : "linear";
  if (easing != "linear" && easing != "smooth") {
    throw UsageError("easing takes one of linear, smooth, not " + quote(easing));
  }
  return keyframes_text(param, table["keys"].as_array()) + ',' + easing;
}

std::string flag_text(const ParamSpec& param, const toml::node& node) {
  if (node.is_table() && param.type == ParamType::kNumber) {
    return eased_keyframes_text(param, *node.as_table());
  }
  const toml::array* const items = node.as_array();
  if (!items) return scalar_text(param, node);
  switch (param.type) {
    case ParamType::kNumber:
      return keyframes_text(param, items) + (items->size() == 1 ? ",linear" : "");
    case ParamType::kColour: return list_text(param, *items, ',');
    case ParamType::kSize: return list_text(param, *items, 'x');
    case ParamType::kOptions: return list_text(param, *items, '\n');
    default: refuse_toml_value(param);
  }
}

/// One line of --plume for each [[plume]] table.
std::string plumes_text(const toml::array& tables) {
  std::string text;
  for (const toml::node& table : tables) {
    text += '\n';
    for (const auto& [key, node] : *table.as_table()) {
      const ParamSpec& param = plume_param(key.str());
      std::string value = flag_text(param, node);
      Look().set(param, value);
      std::erase(value, ' ');
      text += std::string(key.str()) + '=' + value + ' ';
    }
    if (table.as_table()->empty()) throw UsageError("a [[plume]] needs a key, such as x");
  }
  return text.erase(0, 1);
}

/// Format 1 had one ray, round eddies of the stated sizes, an opaque mirage, and one land.
void migrate_from_format_1(Preset& preset) {
  for (const auto& [name, text] : {std::pair{"diffusion", "0"},
                                   {"shutter", "0"},
                                   {"scale", "1"},
                                   {"stretch", "1"},
                                   {"mirage-opacity", "1"},
                                   {"road", "straight"},
                                   {"terrain", "mountains"}}) {
    const ParamSpec* const param = &find_param(name);
    if (std::ranges::count(preset.assignments, param, &Assignment::param) == 0) {
      preset.assignments.push_back({param, text});
    }
  }
  // Its zoom was not a lens's. Read as one, it would move the horizon and the sun, and magnify the
  // haze.
  for (Assignment& assignment : preset.assignments) {
    if (assignment.param->name == "zoom") assignment.text = "1";
  }
}

void check_preset_format(const toml::node& node) {
  const int format = node.value_or(0);
  if (format >= 1 && format <= kPresetFormat) return;
  throw UsageError("this hazegen reads format = 1 to " + std::to_string(kPresetFormat) +
                   "; the preset may need a newer one");
}

void read_key(std::string_view key, const toml::node& node, const fs::path& folder,
              Preset& preset) {
  if (key == "format") return check_preset_format(node);
  if (key == "description") {
    preset.description = node.value_or(std::string());
    return;
  }
  if (node.is_table() && !node.as_table()->is_inline() && !node.as_table()->contains("keys")) {
    if (key == "plume") throw UsageError("each plume starts with [[plume]], in double brackets");
    throw UsageError("a preset has no sections: put the keys under " + quote(key) +
                     " at the top level");
  }
  const ParamSpec& param = find_param(key);
  if (std::ranges::count(preset.assignments, &param, &Assignment::param) > 0) {
    throw UsageError(std::string(param.name) + " is set twice");
  }
  const bool lists_plumes = param.name == "plume" && node.is_array_of_tables();
  std::string text = lists_plumes ? plumes_text(*node.as_array()) : flag_text(param, node);
  Look().set(param, text);
  if (names_a_file(param, text)) text = (folder / expand_home(text)).string();
  preset.assignments.push_back({&param, std::move(text)});
}

[[noreturn]] void refuse_line(std::string_view name, size_t line, std::string_view cause) {
  if (cause.starts_with("--")) cause.remove_prefix(2);  // A key is its flag without the dashes.
  throw UsageError(quote(name) + ", line " + std::to_string(line) + ": " + std::string(cause));
}

// The parser's own words, unless they would hide what an editor did to the file.
std::string syntax_error_cause(std::string_view text, const toml::parse_error& error) {
  const std::string description(error.description());
  if (text.find('\0') != std::string_view::npos || description.find("utf-8") != std::string::npos) {
    return "the file is not UTF-8 text (it may be UTF-16 or a Windows code page); save it as UTF-8";
  }
  const std::vector<std::string_view> lines = split(text, '\n');
  const std::string_view line =
      lines[std::clamp<size_t>(error.source().begin.line, 1, lines.size()) - 1];
  for (const std::string_view curly : {"\u201c", "\u201d", "\u201e", "\u2018", "\u2019"}) {
    if (line.find(curly) != std::string_view::npos) {
      return "TOML takes straight quotes, not the curly ones in " + quote(line);
    }
  }
  if (line.find("\u00a0") != std::string_view::npos) {
    return "TOML takes plain spaces, not the non-breaking one in " + quote(line);
  }
  const std::string_view value = line.substr(line.find('=') + 1);
  const std::string_view word = trim(value.substr(0, value.find('#')));
  const bool is_bare = value.size() < line.size() && !word.empty() &&
                       word.find_first_of("\"'[]{}= ") == std::string_view::npos;
  if (is_bare && !parse_number(word) && word != "true" && word != "false") {
    return "TOML takes " + quote(word) + " in quotes, in " + quote(line);
  }
  return description + ", in " + quote(line);
}

toml::table parse_toml(std::string_view text, std::string_view name) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    refuse_line(name, error.source().begin.line, syntax_error_cause(text, error));
  }
}

std::string toml_string(const std::string& text) {
  std::ostringstream stream;
  stream << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  // The formatter mangles what is not UTF-8, as a file's name may be.
  try {
    if (toml::parse("text = " + stream.str())["text"] == text) return stream.str();
  } catch (const toml::parse_error&) {
  }
  throw UsageError("a preset cannot hold " + quote(text) + ", which is not UTF-8");
}

std::string toml_keyframes(const Track& track) {
  std::string keys;
  for (const Keyframe& key : track.keyframes) {
    keys += ", [" + format_number(key.time) + ", " + format_number(key.value) + "]";
  }
  keys = "[" + keys.substr(2) + "]";
  return track.easing == Easing::kSmooth ? "{ keys = " + keys + ", easing = \"smooth\" }" : keys;
}

// Links among the folders are followed, since ".." leaves a link's target and not the link.
std::string path_from(const fs::path& folder, const fs::path& file) {
  if (file.is_absolute()) return file.string();
  const fs::path parent =
      fs::relative(fs::absolute(file).parent_path(), fs::absolute(folder / "."));
  const std::string path = parent == "." ? file.filename() : parent / file.filename();
  return path.starts_with("~/") ? "./" + path : path;
}

std::string toml_value(const Look& look, const ParamSpec& param, const fs::path& folder) {
  if (look.is_in_pixels(param)) return toml_string(look.get(param));
  if (const Track* track = look.track(param)) return toml_keyframes(*track);
  std::string text = look.get(param);
  if (text == kAutomatic && param.type != ParamType::kPath) return toml_string(text);
  switch (param.type) {
    case ParamType::kNumber:
    case ParamType::kInteger:
    case ParamType::kBoolean: return text;
    case ParamType::kColour: return "[" + join(split(text, ','), ", ") + "]";
    case ParamType::kOptions: {
      std::string items;
      for (const std::string_view pair : split(text, '\n')) {
        if (!pair.empty()) items += ", " + toml_string(std::string(pair));
      }
      return "[" + items.erase(0, 2) + "]";
    }
    default: return toml_string(names_a_file(param, text) ? path_from(folder, text) : text);
  }
}

}  // namespace

Preset parse_preset(std::string_view toml, std::string_view name, const fs::path& folder) {
  const toml::table table = parse_toml(toml, name);
  // The format and then the file's order, so that the first mistake is the one reported.
  std::vector<const toml::key*> keys;
  for (const auto& [key, node] : table) keys.push_back(&key);
  std::ranges::sort(keys, {}, [](const toml::key* key) {
    return *key == "format" ? 0 : key->source().begin.line;
  });

  Preset preset;
  for (const toml::key* key : keys) {
    try {
      read_key(key->str(), table.at(*key), folder, preset);
    } catch (const UsageError& error) {
      refuse_line(name, key->source().begin.line, error.what());
    }
  }
  if (table["format"].value_or(kPresetFormat) == 1) migrate_from_format_1(preset);
  return preset;
}

std::string format_preset(const Look& look, const fs::path& folder) {
  std::string text = "format = " + std::to_string(kPresetFormat) + "\n";
  std::string_view group;
  for (const ParamSpec& param : param_table()) {
    if (param.group != group) text += "\n# " + std::string(param.group) + "\n";
    group = param.group;
    text += std::string(param.name) + " = " + toml_value(look, param, folder) + "\n";
  }
  if (text.size() > kMaxPresetBytes) {
    throw UsageError("the keyframes would make a preset larger than the limit of " +
                     std::to_string(kMaxPresetBytes >> 20) + " MiB");
  }
  return text;
}

}  // namespace hazegen
