#pragma once

#include <tbb/collaborative_call_once.h>

#include <memory>
#include <mutex>

#include "core/picture.h"

namespace hazegen {

/// What was made from the last picture asked about, so that a still is prepared once. Threads that
/// ask while it is being made help to make it.
template <class Value>
class Latest {
 public:
  template <class Make>
  std::shared_ptr<const Value> get(const SharedPicture& picture, const Make& make) {
    std::shared_ptr<Entry> entry;
    {
      const std::lock_guard lock(mutex_);
      if (!entry_ || entry_->picture != picture) entry_ = std::make_shared<Entry>(picture);
      entry = entry_;
    }
    tbb::collaborative_call_once(entry->once, [&] { entry->value = make(); });
    return {entry, entry->value.get()};
  }

 private:
  struct Entry {
    explicit Entry(SharedPicture from) : picture(std::move(from)) {}

    /// Held, so that no other picture can take its address.
    SharedPicture picture;
    tbb::collaborative_once_flag once;
    std::unique_ptr<Value> value;
  };

  std::mutex mutex_;
  std::shared_ptr<Entry> entry_;
};

}  // namespace hazegen
