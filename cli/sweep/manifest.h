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

#include "cli/json.h"
#include "files/file.h"

namespace hazegen::cli {

/// A folder's manifest.json and index.html, shared by the threads and shards that render into it.
///
/// A job's entry is an object with at least "file" and "index". Changing one appends a line to a
/// journal; publishing folds the journal into the manifest. Both hold a lock on the journal.
class Manifest {
 public:
  /// Reads what is there, and writes nothing.
  explicit Manifest(std::filesystem::path folder);

  /// The files with the names of the manifest and the gallery that are someone else's.
  const std::vector<std::string>& foreign_files() const { return foreign_files_; }
  /// The entry as it was when this was made, or null.
  Json earlier_entry(const std::string& file) const;

  /// These may be called from any thread. They throw Error.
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
    std::string text;
  };
  /// By the JSON text of the file's name. As text, entries take a fraction of the memory.
  using Entries = std::map<std::string, Entry>;

  /// Returns false for a file that is no manifest.
  bool read_manifest(Entries& entries) const;
  void read_journal(Entries& entries) const;
  static void add_entry(const Json& entry, Entries& entries);
  int journal();

  std::filesystem::path folder_;
  Entries earlier_;
  std::vector<std::string> foreign_files_;
  std::mutex mutex_;
  std::optional<Descriptor> journal_;
  Clock::time_point published_;
  Clock::duration time_to_publish_{};
};

}  // namespace hazegen::cli
