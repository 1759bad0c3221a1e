#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <stop_token>
#include <string>

#include "files/file.h"
#include "files/name_locks.h"
#include "hazegen/clip.h"

namespace hazegen {

/// Whether the name is standard output, a FIFO or a device: written to, and never replaced.
bool is_stream(const std::string& path);

/// The absolute name that writing to `path` reaches, through links that may still dangle.
std::filesystem::path destination_of(const std::string& path);

/// The message for an output that exists and may not be replaced.
std::string already_exists(const std::string& path);

/// The files of one run. They are written in a hidden folder beside their destination, and take
/// their names in `commit` or not at all. No other run may write the same names meanwhile. Safe to
/// share between threads.
class OutputFiles {
 public:
  /// Sees the name of each file first, and may throw to refuse it.
  using Veto = std::function<void(const std::string&)>;

  /// Without `overwrite`, only the `replaceable` files are replaced. A request to `stop` removes
  /// what was written there and then, even if the writers are busy.
  OutputFiles(bool overwrite, const std::stop_token& stop, Veto veto = {},
              const std::vector<std::string>& replaceable = {});
  ~OutputFiles() { discard(); }

  /// Makes the folders for a file, so that one that cannot be written fails before any work.
  void prepare(const std::string& path);
  /// Opens what will become `path`. Close it before the commit.
  File create(const std::string& path);
  /// What `commit` will rename, and to which absolute names.
  std::vector<StagedFile> staged();
  /// Syncs the files to the disk, and renames them. Throws Error, before it renames any, if one
  /// that may not be replaced has appeared.
  void commit();

 private:
  /// This run's part of one destination folder.
  struct Staging {
    Staging(const std::filesystem::path& parent, const std::string& failure,
            const std::stop_token& stop)
        : locks(parent, failure, stop) {}

    NameLocks locks;
    std::filesystem::path folder;  ///< Empty until it has a file.
  };

  bool may_replace(const std::filesystem::path& destination) const;
  void check_destination(const std::filesystem::path& destination, const std::string& path) const;
  std::filesystem::path staged_path(const std::string& path);
  std::vector<std::filesystem::path> staging_folders() const;
  void for_each_staged(const std::function<void(const StagedFile&)>& visit);
  void discard();

  bool overwrite_;
  std::set<std::filesystem::path> replaceable_;
  Veto veto_;
  std::stop_token stop_;
  std::mutex mutex_;
  std::map<std::filesystem::path, Staging> staging_by_folder_;
  std::stop_callback<std::function<void()>> discard_on_stop_;
};

}  // namespace hazegen
