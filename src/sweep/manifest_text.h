// What manifest.json and the gallery's data hold around their entries.
#pragma once

#include <string>
#include <vector>

#include "sweep/shared_text.h"

namespace hazegen {

inline constexpr int kManifestFormat = 1;

/// Each is the JSON text of a packed entry.
using PackedEntries = std::vector<const std::string*>;

/// Long keyframes that several jobs share become that parameter's value in "defaults", so readers
/// that put a job's "parameters" on top of those need to know nothing of it. Hazegen's own default
/// moves to "replaced_defaults".
std::string manifest_text(const PackedEntries& entries, const SharedText& shared);

/// The packed entries as "jobs", and their long words as "words".
std::string gallery_data(const PackedEntries& entries, const SharedText& shared);

/// What a manifest's entries leave to its head, which is rewritten at each publication.
class ManifestHead {
 public:
  ManifestHead(const Json& head, SharedText& shared);

  bool has_shared_keyframes() const { return !replaced_.empty(); }
  /// Gives a packed entry of the manifest its keyframes back.
  void restore_keyframes(Json& entry) const;

  bool is_of_other_version() const;
  /// Gives a packed entry the head's version, and each default that has changed since.
  void restore_version(Json& entry) const;

 private:
  Json version_;
  Json replaced_;
  Json keyframes_;
  Json changed_defaults_;
};

}  // namespace hazegen
