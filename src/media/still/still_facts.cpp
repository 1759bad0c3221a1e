#include "media/still/still_facts.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "media/av/png_chunks.h"
#include "media/colour/icc.h"
#include "media/still/libraries.h"

extern "C" {
#include <libavutil/intreadwrite.h>
}

namespace hazegen {
namespace {

/// PNG's fractions are in hundred-thousandths.
double png_fraction(std::string_view data, size_t index) {
  return AV_RB32(data.data() + 4 * index) / 1e5;
}

/// Nothing for a gamma that stands for an ordinary display: video tools write 1.96, 2.2 or 2.4.
std::optional<double> unusual_gamma(std::string_view chunk) {
  if (chunk.size() != 4) return {};
  const double gamma = 1 / png_fraction(chunk, 0);
  if (!(gamma > 0.1 && gamma < 10) || (gamma > 1.9 && gamma < 2.5)) return {};
  return gamma;
}

/// Nothing for those of sRGB, or of standard definition, which differ from them by 0.02 at most.
std::optional<Chromaticities> unusual_chromaticities(std::string_view chunk) {
  Chromaticities stated{};
  if (chunk.size() != 4 * stated.size()) return {};
  for (size_t i = 0; i < stated.size(); ++i) stated[i] = png_fraction(chunk, i);
  const auto is_near = [](double a, double b) { return std::abs(a - b) < 0.02; };
  if (std::ranges::equal(stated, kSrgbChromaticities, is_near)) return {};
  return stated;
}

}  // namespace

HeifFacts heif_facts(std::string_view file) {
  const Heif& heif = Heif::get();
  const std::unique_ptr<heif_context, decltype(heif.heif_context_free)> context(
      heif.heif_context_alloc(), heif.heif_context_free);
  heif_image_handle* image = nullptr;
  if (heif.heif_context_read_from_memory_without_copy(context.get(), file.data(), file.size(),
                                                      nullptr)
              .code != heif_error_Ok ||
      heif.heif_context_get_primary_image_handle(context.get(), &image).code != heif_error_Ok) {
    return {};
  }
  HeifFacts facts{.is_readable = true,
                  .depth = heif.heif_image_handle_get_luma_bits_per_pixel(image),
                  .is_premultiplied = heif.heif_image_handle_is_premultiplied_alpha(image) != 0};
  heif_color_profile_nclx* colours = nullptr;
  if (heif.heif_image_handle_get_nclx_color_profile(image, &colours).code == heif_error_Ok) {
    facts.primaries = colours->color_primaries;
    facts.transfer = colours->transfer_characteristics;
    heif.heif_nclx_color_profile_free(colours);
  }
  heif.heif_image_handle_release(image);
  return facts;
}

void add_png_colours(std::string_view file, ColourModel model, ColourTags& tags) {
  std::map<std::string_view, PngChunk> chunks;
  for (const PngChunk& chunk : png_chunks(file)) chunks.emplace(chunk.type, chunk);

  if (const std::string_view codes = chunks["cICP"].data; codes.size() == 4) {
    tags.primaries = static_cast<std::uint8_t>(codes[0]);
    tags.transfer = static_cast<std::uint8_t>(codes[1]);
    tags.icc_profile.clear();
    const bool is_wide = tags.primaries >= ColourTags::kBt2020;
    if (is_wide || tags.is_hdr() || tags.transfer == ColourTags::kLinear) {
      tags.png_chunks.append(chunks["cICP"].whole)
          .append(chunks["gAMA"].whole)
          .append(chunks["cHRM"].whole);
    }
    return;
  }
  if (!tags.icc_profile.empty() || chunks.contains("sRGB")) return;
  const std::optional<double> gamma = unusual_gamma(chunks["gAMA"].data);
  const std::optional<Chromaticities> chromaticities = unusual_chromaticities(chunks["cHRM"].data);
  if (!gamma && !chromaticities) return;
  tags.icc_profile = make_profile(model, gamma, chromaticities);
  tags.png_chunks.append(chunks["gAMA"].whole).append(chunks["cHRM"].whole);
}

}  // namespace hazegen
