#include "fuzzer.h"
#include "media/av/png_chunks.h"
#include "media/still/picture_kind.h"
#include "media/still/still_facts.h"

void hazegen::fuzz(std::string_view text) {
  require(picture_kind(text) == picture_kind(text.substr(0, kSignatureBytes)));

  constexpr size_t kPngSignatureBytes = 8;
  size_t at = kPngSignatureBytes;
  for (const PngChunk& chunk : png_chunks(text)) {
    require(chunk.whole == text.substr(at, chunk.data.size() + 12));
    require(chunk.type == chunk.whole.substr(4, 4));
    at += chunk.whole.size();
  }
  for (const ColourModel model : {ColourModel::kRgb, ColourModel::kGrey}) {
    ColourTags tags;
    add_png_colours(text, model, tags);
    require(tags.png_chunks.size() <= text.size());
  }
}
