#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <utility>

#include "picture/picture_spec.h"

namespace hazegen {

/// A picture that is made by the first thread to ask for it, so that converting frames is spread
/// over the cores, and frames that are skipped cost nothing. Copies share the picture.
class LazyPicture {
 public:
  using Conversion = std::function<Picture(const TaggedPicture&)>;

  LazyPicture() = default;
  LazyPicture(std::function<TaggedPicture()> read, std::shared_ptr<const Conversion> convert)
      : LazyPicture([read = std::move(read), convert = std::move(convert)] {
          return (*convert)(read());
        }) {}
  explicit LazyPicture(std::function<Picture()> make) : state_(std::make_shared<State>()) {
    state_->make = std::move(make);
  }

  /// Null for a default-constructed one.
  SharedPicture get() const {
    if (!state_) return nullptr;
    const std::lock_guard lock(state_->mutex);
    if (!state_->picture) {
      state_->picture = std::make_shared<const Picture>(state_->make());
      state_->make = nullptr;
    }
    return state_->picture;
  }

 private:
  struct State {
    std::mutex mutex;
    std::function<Picture()> make;
    SharedPicture picture;
  };

  std::shared_ptr<State> state_;
};

}  // namespace hazegen
