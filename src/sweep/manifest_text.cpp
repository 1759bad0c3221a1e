#include "sweep/manifest_text.h"

#include <algorithm>
#include <map>

#include "hazegen/engine.h"

namespace hazegen {
namespace {

Json default_values() {
  Json defaults;
  for (const ParamSpec& param : param_table()) {
    defaults[std::string(param.name)] = typed_value(param, param.format(Params{}));
  }
  return defaults;
}

Json object_in(const Json& parent, const char* key) {
  return parent.contains(key) && parent[key].is_object() ? parent[key] : Json::object();
}

/// A varied parameter is always among a job's "parameters".
bool is_varied(const Json& entry, const std::string& name) {
  return entry.contains("varied") && entry["varied"].contains(name);
}

/// Rewrites one of an entry's "parameters", which leave out a default, for another default.
void change_default(Json& entry, const std::string& name, const Json& from, const Json& to) {
  Json& parameters = entry["parameters"];
  if (!parameters.is_object()) parameters = Json::object();
  if (!parameters.contains(name)) parameters[name] = from;
  if (parameters[name] == to && !is_varied(entry, name)) parameters.erase(name);
}

/// For each parameter, the long keyframes that most jobs have, if that is more than one job.
Json commonest_keyframes(const PackedEntries& entries) {
  std::map<std::string, std::map<Json, int>> counts;
  for (const std::string* const text : entries) {
    if (!SharedText::may_have_pieces(*text)) continue;
    const Json entry = Json::parse(*text);
    const Json parameters = object_in(entry, "parameters");
    for (const auto& [name, value] : parameters.items()) {
      if (SharedText::is_packed(value) && !is_varied(entry, name)) ++counts[name][value];
    }
  }
  Json commonest = Json::object();
  for (const ParamSpec& param : param_table()) {
    const auto values = counts.find(std::string(param.name));
    if (values == counts.end() || param.type == ParamType::kPath) continue;
    const auto most =
        std::ranges::max_element(values->second, {}, [](const auto& each) { return each.second; });
    if (most->second > 1) commonest[values->first] = most->first;
  }
  return commonest;
}

/// With a line for each entry.
template <class TextOf>
std::string array_text(const PackedEntries& entries, const TextOf& text_of) {
  std::string array = "[";
  for (const std::string* const entry : entries) {
    array += (array.size() == 1 ? "\n" : ",\n") + text_of(*entry);
  }
  return array + "\n]";
}

}  // namespace

std::string manifest_text(const PackedEntries& entries, const SharedText& shared) {
  Json defaults = default_values();
  const Json keyframes = commonest_keyframes(entries);
  Json replaced = Json::object();
  for (const auto& item : keyframes.items()) replaced[item.key()] = defaults[item.key()];
  defaults.update(shared.unpack({{"parameters", keyframes}})["parameters"]);

  const std::string jobs = array_text(entries, [&](const std::string& text) {
    if (keyframes.empty() && !SharedText::may_have_pieces(text)) return text;
    Json entry = Json::parse(text);
    for (const auto& [name, value] : keyframes.items()) {
      change_default(entry, name, replaced[name], value);
    }
    return json_text(shared.unpack(std::move(entry)));
  });
  return "{\n\"generator\": \"hazegen\",\n\"format\": " + std::to_string(kManifestFormat) +
         ",\n\"version\": " + json_text(version()) + ",\n\"defaults\": " + json_text(defaults) +
         (replaced.empty() ? "" : ",\n\"replaced_defaults\": " + json_text(replaced)) +
         ",\n\"jobs\": " + jobs + "\n}\n";
}

std::string gallery_data(const PackedEntries& entries, const SharedText& shared) {
  Json words = Json::object();
  const std::string jobs = array_text(entries, [&](const std::string& text) {
    if (SharedText::may_have_pieces(text)) shared.collect(Json::parse(text), words);
    return text;
  });
  return "{\"words\": " + json_text(words) + ",\n\"jobs\": " + jobs + '}';
}

ManifestHead::ManifestHead(const Json& head, SharedText& shared)
    : version_(head.value("version", Json())),
      replaced_(object_in(head, "replaced_defaults")),
      keyframes_(Json::object()),
      changed_defaults_(Json::object()) {
  Json theirs = object_in(head, "defaults");
  for (const auto& [name, value] : replaced_.items()) {
    keyframes_[name] = std::exchange(theirs[name], value);
  }
  keyframes_ = shared.pack({{"parameters", keyframes_}})["parameters"];
  const Json ours = default_values();
  for (const auto& [name, value] : theirs.items()) {
    if (ours.value(name, Json()) != value) changed_defaults_[name] = value;
  }
}

void ManifestHead::restore_keyframes(Json& entry) const {
  for (const auto& [name, value] : replaced_.items()) {
    change_default(entry, name, keyframes_[name], value);
  }
}

bool ManifestHead::is_of_other_version() const { return version_ != version(); }

void ManifestHead::restore_version(Json& entry) const {
  Json whole{{"version", version_}, {"parameters", changed_defaults_}};
  whole.update(entry, true);
  entry = std::move(whole);
}

}  // namespace hazegen
