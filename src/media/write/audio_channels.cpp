#include "media/write/audio_channels.h"

#include <array>
#include <bit>
#include <vector>

#include "media/av/filter_graph.h"

namespace hazegen::av {
namespace {

constexpr std::uint64_t kFrontPair = AV_CH_LAYOUT_STEREO;
constexpr std::uint64_t kBackPair = AV_CH_BACK_LEFT | AV_CH_BACK_RIGHT;
constexpr std::uint64_t kSidePair = AV_CH_SIDE_LEFT | AV_CH_SIDE_RIGHT;

/// Where channels go when the output has no speaker of their own: the first choice that it has.
struct StandIn {
  std::uint64_t channels;
  std::array<std::uint64_t, 3> choices;
};

constexpr StandIn kStandIns[] = {
    {AV_CH_FRONT_LEFT_OF_CENTER | AV_CH_TOP_FRONT_LEFT | AV_CH_WIDE_LEFT | AV_CH_STEREO_LEFT |
         AV_CH_BOTTOM_FRONT_LEFT,
     {AV_CH_FRONT_LEFT}},
    {AV_CH_FRONT_RIGHT_OF_CENTER | AV_CH_TOP_FRONT_RIGHT | AV_CH_WIDE_RIGHT | AV_CH_STEREO_RIGHT |
         AV_CH_BOTTOM_FRONT_RIGHT,
     {AV_CH_FRONT_RIGHT}},
    {AV_CH_SIDE_LEFT | AV_CH_SURROUND_DIRECT_LEFT | AV_CH_TOP_SIDE_LEFT,
     {AV_CH_SIDE_LEFT, AV_CH_BACK_LEFT, AV_CH_FRONT_LEFT}},
    {AV_CH_SIDE_RIGHT | AV_CH_SURROUND_DIRECT_RIGHT | AV_CH_TOP_SIDE_RIGHT,
     {AV_CH_SIDE_RIGHT, AV_CH_BACK_RIGHT, AV_CH_FRONT_RIGHT}},
    {AV_CH_BACK_LEFT | AV_CH_TOP_BACK_LEFT, {AV_CH_BACK_LEFT, AV_CH_SIDE_LEFT, AV_CH_FRONT_LEFT}},
    {AV_CH_BACK_RIGHT | AV_CH_TOP_BACK_RIGHT,
     {AV_CH_BACK_RIGHT, AV_CH_SIDE_RIGHT, AV_CH_FRONT_RIGHT}},
    {AV_CH_BACK_CENTER | AV_CH_TOP_BACK_CENTER, {kBackPair, kSidePair}},
    {AV_CH_LOW_FREQUENCY_2, {AV_CH_LOW_FREQUENCY}},
    {~std::uint64_t{0}, {AV_CH_FRONT_CENTER, kFrontPair}}};

std::uint64_t speakers_for(std::uint64_t channel, std::uint64_t speakers) {
  if ((channel & speakers) != 0) return channel;
  for (const StandIn& stand_in : kStandIns) {
    if ((channel & stand_in.channels) == 0) continue;
    for (const std::uint64_t choice : stand_in.choices) {
      if (choice != 0 && (choice & speakers) == choice) return choice;
    }
  }
  return speakers;
}

/// Each channel's speaker, as one bit of a channel mask. Those with no labels get the usual layout
/// for their number, without an LFE unless there are 6 or 8. More than 8 are left and right in
/// turn.
std::vector<std::uint64_t> speaker_of_each(const AVChannelLayout& layout) {
  constexpr std::array<std::uint64_t, 8> kUsual{
      AV_CH_LAYOUT_MONO,    AV_CH_LAYOUT_STEREO,       AV_CH_LAYOUT_SURROUND,
      AV_CH_LAYOUT_QUAD,    AV_CH_LAYOUT_5POINT0_BACK, AV_CH_LAYOUT_5POINT1_BACK,
      AV_CH_LAYOUT_7POINT0, AV_CH_LAYOUT_7POINT1};
  const auto count = static_cast<unsigned>(layout.nb_channels);
  const bool is_labelled = count > 2 && std::popcount(av_channel_layout_subset(
                                            &layout, ~std::uint64_t{0})) == layout.nb_channels;
  AVChannelLayout usual{};
  if (count <= kUsual.size()) av_channel_layout_from_mask(&usual, kUsual[count - 1]);
  std::vector<std::uint64_t> speakers(count);
  for (unsigned i = 0; i < count; ++i) {
    const int channel =
        is_labelled || count <= kUsual.size()
            ? av_channel_layout_channel_from_index(is_labelled ? &layout : &usual, i)
            : static_cast<int>(i % 2);
    speakers[i] = std::uint64_t{1} << channel;
  }
  return speakers;
}

std::uint64_t mask_of(const std::vector<std::uint64_t>& speakers) {
  std::uint64_t mask = 0;
  for (const std::uint64_t speaker : speakers) mask |= speaker;
  return mask;
}

/// Six or eight channels without labels may be surround audio, or as many microphones. So the
/// fourth stays the LFE, and what lies above the bass in it, which a real LFE lacks, also goes to
/// the centre.
std::string rescue_fourth_channel(const AVChannelLayout& layout) {
  const std::string name = layout_name(layout);
  const std::string spare = "c" + std::to_string(layout.nb_channels);
  std::string others;
  for (int i = 0; i < layout.nb_channels; ++i) {
    if (i != 2) others.append("|c").append(std::to_string(i)).append("=c") += std::to_string(i);
  }
  return ",pan=" + std::to_string(layout.u.mask | AV_CH_TOP_CENTER) + others + "|c2=c2|" + spare +
         "=0.7071*c3,highpass=f=160:c=TC,highpass=f=160:c=TC,pan=" + name + others + "|c2=c2+" +
         spare;
}

}  // namespace

std::uint64_t playable_speakers(const AVChannelLayout& source) {
  const std::uint64_t used = mask_of(speaker_of_each(source));
  const auto fits = [&](std::uint64_t speakers) { return (used & ~speakers) == 0; };
  if (used == AV_CH_LAYOUT_MONO || used == AV_CH_LAYOUT_STEREO) return used;
  return fits(AV_CH_LAYOUT_5POINT1) || fits(AV_CH_LAYOUT_5POINT1_BACK) ? AV_CH_LAYOUT_5POINT1_BACK
                                                                       : AV_CH_LAYOUT_7POINT1;
}

ChannelMix channel_mix(const AVChannelLayout& from, const AVChannelLayout& to, bool is_lossy) {
  const std::vector<std::uint64_t> sources = speaker_of_each(from);
  const std::vector<std::uint64_t> outputs = speaker_of_each(to);
  const std::uint64_t speakers = mask_of(outputs);
  ChannelMix mix{"pan=" + layout_name(to)};
  std::uint64_t fed = 0;
  for (size_t out = 0; out < outputs.size(); ++out) {
    if ((std::exchange(fed, fed | outputs[out]) & outputs[out]) != 0) continue;
    std::string sum;
    for (size_t in = 0; in < sources.size(); ++in) {
      const std::uint64_t targets = speakers_for(sources[in], speakers);
      if ((targets & outputs[out]) == 0) continue;
      mix.merges |= !sum.empty();
      sum.append(sum.empty() ? "" : "+").append(std::has_single_bit(targets) ? "c" : "0.7071*c");
      sum += std::to_string(in);
    }
    if (!sum.empty()) mix.filters.append("|c").append(std::to_string(out)).append("=") += sum;
  }
  const bool guesses_lfe = av_channel_layout_subset(&from, AV_CH_LOW_FREQUENCY) == 0 &&
                           (mask_of(sources) & speakers & AV_CH_LOW_FREQUENCY) != 0;
  if (is_lossy && guesses_lfe) mix.filters += rescue_fourth_channel(to);
  // Most channels of a wide track are often silent, so dividing by their number would make it
  // faint.
  if (mix.merges) mix.filters += ",alimiter=limit=0.95:level=0:latency=1";
  return mix;
}

}  // namespace hazegen::av
