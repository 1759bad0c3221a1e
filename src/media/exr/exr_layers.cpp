#include "media/exr/exr_layers.h"

#include <ImfChannelList.h>
#include <ImfHeader.h>
#include <ImfPartType.h>

#include <algorithm>
#include <map>

#include "hazegen/text.h"

namespace hazegen {
namespace {

struct ExrLayer {
  int part = 0;
  std::string prefix;  ///< Of its channels' names, with the dot.
  std::string name;    ///< The prefix, or else the part's name.
  /// The channels' full names, by their last word in lower case.
  std::map<std::string, std::string> channels;

  std::string channel(std::initializer_list<const char*> spellings) const {
    for (const char* spelling : spellings) {
      if (channels.contains(spelling)) return channels.at(spelling);
    }
    return {};
  }
  bool has(std::initializer_list<const char*> spellings) const {
    return !channel(spellings).empty();
  }
  bool is_named(std::string_view word) const {
    return to_lower(name).find(word) != std::string::npos;
  }
};

std::vector<ExrLayer> exr_layers_of(const Imf::MultiPartInputFile& file) {
  std::vector<ExrLayer> layers;
  for (int part = 0; part < file.parts(); ++part) {
    const Imf::Header& header = file.header(part);
    if (header.hasType() && Imf::isDeepData(header.type())) continue;
    std::map<std::string, ExrLayer> by_prefix;
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
      const std::string name = channel.name();
      const size_t start = name.rfind('.') + 1;
      by_prefix[name.substr(0, start)].channels[to_lower(name.substr(start))] = name;
    }
    for (auto& [prefix, layer] : by_prefix) {
      layer.part = part;
      layer.prefix = prefix;
      if (header.hasName()) layer.name = header.name();
      if (!prefix.empty()) layer.name = prefix.substr(0, prefix.size() - 1);
      layers.push_back(std::move(layer));
    }
  }
  return layers;
}

/// Renderers leave the finished picture unnamed, or give it one of a few names.
int likeness_to_beauty(const ExrLayer& layer) {
  const bool has_colour = layer.has({"r", "red"});
  if (!has_colour && (!layer.has({"y"}) || layer.has({"x"}))) return 0;
  if (layer.name.empty()) return 5;
  for (const char* word : {"combined", "beauty", "rgba", "image"}) {
    if (layer.is_named(word)) return 4;
  }
  if (layer.prefix.empty()) return 3;
  return has_colour ? 2 : 1;
}

/// Empty if the layer is no Z pass.
std::string depth_channel_of(const ExrLayer& layer) {
  if (layer.has({"z", "depth"}) && !layer.has({"x"})) return layer.channel({"z", "depth"});
  return layer.is_named("depth") ? layer.channel({"r", "red", "v", "y", "x"}) : "";
}

std::string layer_names(const std::vector<ExrLayer>& layers) {
  std::string names;
  for (const ExrLayer& layer : layers) {
    if (!layer.name.empty()) names.append(names.empty() ? "" : ", ") += quote(layer.name);
  }
  return names;
}

const ExrLayer& named_layer(const std::vector<ExrLayer>& layers, const std::string& name,
                            const std::string& failure) {
  const auto found = std::ranges::find(layers, name, &ExrLayer::name);
  if (found != layers.end()) return *found;
  const std::string names = layer_names(layers);
  throw Error(failure + ": it has no layer " + quote(name) +
              (names.empty() ? ", nor any other with a name" : ", only " + names));
}

const ExrLayer& main_layer(const std::vector<ExrLayer>& layers, const std::string& failure) {
  const ExrLayer& best = *std::ranges::max_element(layers, {}, likeness_to_beauty);
  // A file lists its channels in alphabetical order, so the first of equals means nothing.
  const int likeness = likeness_to_beauty(best);
  if (likeness < 3 && !best.prefix.empty() &&
      std::ranges::count(layers, likeness, likeness_to_beauty) > 1) {
    throw Error(failure + ": none of its layers is plainly the picture; --layer takes " +
                layer_names(layers));
  }
  return best;
}

std::vector<std::string> colour_channels_of(const ExrLayer& layer) {
  if (layer.has({"g", "green", "b", "blue"})) {
    return {layer.channel({"r", "red"}), layer.channel({"g", "green"}),
            layer.channel({"b", "blue"})};
  }
  if (layer.has({"x"}) && layer.has({"y"})) {
    return {layer.channel({"x"}), layer.channel({"y"}), layer.channel({"z"})};
  }
  const std::string grey = layer.channel({"y", "r", "red", "z"});
  return {grey.empty() ? layer.channels.rbegin()->second : grey};
}

}  // namespace

void choose_exr_channels(const Imf::MultiPartInputFile& file, const ExrChoice& choice,
                         ExrOrigin& origin) {
  const std::vector<ExrLayer> layers = exr_layers_of(file);
  if (layers.empty()) {
    throw Error(origin.failure + ": it holds only deep data; flatten it in a compositor");
  }
  for (const ExrLayer& layer : layers) {
    if (!choice.prefers_depth || depth_channel_of(layer).empty()) continue;
    origin.part = layer.part;
    origin.channels = {depth_channel_of(layer)};
    return;
  }
  const ExrLayer& layer = choice.layer.empty() ? main_layer(layers, origin.failure)
                                               : named_layer(layers, choice.layer, origin.failure);
  origin.part = layer.part;
  origin.channels = colour_channels_of(layer);
  if (origin.channels.size() == 1 && layer.has({"ry", "by"})) {
    origin.replaced = {layer.channel({"y"}), layer.channel({"ry"}), layer.channel({"by"})};
    origin.channels = {layer.prefix + "R", layer.prefix + "G", layer.prefix + "B"};
  }
  const std::string alpha = layer.channel({"a", "alpha"});
  if (!alpha.empty() && alpha != origin.channels.front()) origin.channels.push_back(alpha);
}

}  // namespace hazegen
