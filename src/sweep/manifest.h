#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "files/file.h"
#include "sweep/shared_text.h"

namespace hazegen {

/// A folder's manifest.json and index.html, shared by the threads and the sweeps that render into
/// it. Any thread may call it. Writing throws Error.
///
/// A job's entry is an object with at least "file" and "index". Changing one appends a line to a
/// journal; publishing folds the journal into the manifest. Both hold a lock on the journal.
class Manifest {
 public:
  /// Reads what is there, and writes nothing.
  explicit Manifest(std::filesystem::path folder);

  std::string gallery() const;
  /// The files with the names of the manifest and the gallery that are someone else's.
  const std::vector<std::string>& foreign_files() const { return foreign_files_; }
  /// The entry of the job with this main output, or null, as of the last refresh or publication.
  Json entry_for(const std::string& file);
  /// Takes in what has been recorded since, by this sweep or another. Writes nothing.
  void refresh();

  /// Changes an entry at the next publication, unless another sweep changes it first.
  void propose(const Json& entry);
  void record(const Json& entry);
  void publish(const std::stop_token& stop = {});
  /// Publishes if that takes a small share of the time since it last did.
  void publish_if_due(const std::stop_token& stop);
  /// As `publish`, unless it would hold up the end of an interrupted run.
  void publish_if_quick();

 private:
  using Clock = std::chrono::steady_clock;
  struct Entry {
    std::int64_t index = 0;
    std::string text;  ///< Packed and as text, an entry takes a fraction of the memory.
  };
  /// By the name of the job's main output.
  using Entries = std::map<std::string, Entry>;
  struct Proposal {
    Entry entry;
    std::uint64_t replaces = 0;  ///< The digest of the text that it was made against.
  };

  void add_entry(const Json& entry, Entries& entries);
  /// Returns false for a file that is no manifest.
  bool read_manifest();
  void read_journal();
  /// Needs the lock on the journal.
  void catch_up();
  std::uint64_t digest_of_entry(const std::string& key) const;
  int journal();

  std::filesystem::path folder_;
  std::vector<std::string> foreign_files_;

  std::mutex mutex_;  ///< Guards the rest.
  SharedText shared_;
  Entries entries_;
  std::string manifest_read_;  ///< Which publication `entries_` started from.
  std::int64_t journal_bytes_read_ = 0;
  std::map<std::string, Proposal> proposals_;
  std::optional<Descriptor> journal_;
  Clock::time_point published_;
  Clock::duration time_to_publish_{};
};

}  // namespace hazegen
