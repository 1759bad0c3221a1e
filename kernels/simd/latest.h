#pragma once

#include <memory>
#include <mutex>
#include <optional>

namespace hazegen {

/// A cache of one: what was made for the last key asked about. Safe to share between threads.
///
/// No lock is held while a value is made, so threads that miss together each make their own. To
/// wait instead could deadlock a host whose threads take on other frames while they wait for tasks.
template <class Key, class Value>
class Latest {
 public:
  /// `make` returns a unique_ptr or a shared_ptr.
  template <class Make>
  std::shared_ptr<const Value> get(const Key& key, const Make& make) const {
    {
      const std::lock_guard lock(mutex_);
      if (key_ == key) return value_;
      // Let go first, so that the new value can reuse the old one's memory.
      key_.reset();
      value_.reset();
    }
    std::shared_ptr<const Value> value = make();
    const std::lock_guard lock(mutex_);
    key_ = key;
    return value_ = std::move(value);
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<Key> key_;
  mutable std::shared_ptr<const Value> value_;
};

}  // namespace hazegen
