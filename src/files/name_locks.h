#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <string_view>

#include "files/file.h"

namespace hazegen {

/// Locks on names in a folder. They hold against other threads, processes and NFS clients, and end
/// with this object or with its process.
///
/// Each name is one byte of the folder's `.hazegen-lock`, so any number of them take one
/// descriptor. The last user removes that file.
class NameLocks {
 public:
  /// The folder must exist. Throws Cancelled, or an Error that begins with `failure`.
  NameLocks(const std::filesystem::path& folder, const std::string& failure,
            const std::stop_token& stop);
  ~NameLocks();
  NameLocks(const NameLocks&) = delete;
  NameLocks& operator=(const NameLocks&) = delete;

  /// False if another holds the name. Always true on a file system that has no locks.
  bool try_lock(std::string_view name) const;

 private:
  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace hazegen
