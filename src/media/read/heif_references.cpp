#include "media/read/heif_references.h"

#include "media/read/elements.h"

extern "C" {
#include <libavutil/intreadwrite.h>
}

namespace hazegen {
namespace {

constexpr std::int64_t kBoxHeader = 8;
constexpr std::int64_t kVersionAndFlags = 4;

std::string mp4_box(std::string_view type, std::string_view body) {
  std::string size(4, '\0');
  AV_WB32(size.data(), kBoxHeader + body.size());
  return size.append(type).append(body);
}

/// A reference is the id of its item, a count, and the ids that it refers to. Ids have 2 bytes.
bool refers_to(std::string_view reference, std::string_view id) {
  for (size_t at = 4; at < reference.size(); at += 2) {
    if (reference.substr(at, 2) == id) return true;
  }
  return false;
}

}  // namespace

void simplify_heif_references(std::string& file) {
  using namespace av;
  const FileBytes bytes = file_in_memory(file);
  std::optional<Element> meta = find_path(bytes, read_mp4_box, {big_endian("meta")});
  if (!meta || meta->end > bytes.size) return;
  meta->body += kVersionAndFlags;
  const auto primary = find_child(bytes, read_mp4_box, *meta, big_endian("pitm"));
  const auto table = find_child(bytes, read_mp4_box, *meta, big_endian("iref"));
  // Version 1 is for more than 65535 items.
  if (!primary || !table || table->end > meta->end || file[table->body] != 0) return;
  const std::string primary_id = bytes.read(primary->end - 2, 2);

  std::string kept(kVersionAndFlags, '\0');
  for (std::int64_t at = table->body + kVersionAndFlags; at < table->end;) {
    const std::optional<Element> box = read_mp4_box(bytes, at);
    if (!box || box->end > table->end) return;
    const std::string type = bytes.read(at + 4, 4);
    const std::string reference = bytes.read(box->body, box->end - box->body);
    if (type == "auxl" && refers_to(reference, primary_id)) {  // It may be the alpha.
      kept += mp4_box(type, reference.substr(0, 2).append("\0\1", 2) + primary_id);
    } else if (type != "auxl" && type != "cdsc" && type != "thmb") {
      kept += mp4_box(type, reference);
    }
    at = box->end;
  }
  const std::int64_t spare = table->end - table->body - std::ssize(kept);
  if (spare < kBoxHeader) return;
  const std::string boxes =
      mp4_box("iref", kept) + mp4_box("free", std::string(spare - kBoxHeader, '\0'));
  file.replace(table->body - kBoxHeader, boxes.size(), boxes);
}

}  // namespace hazegen
