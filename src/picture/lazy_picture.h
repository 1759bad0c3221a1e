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
      : state_(std::make_shared<State>()) {
    state_->read = std::move(read);
    state_->convert = std::move(convert);
  }

  /// Null for a default-constructed one.
  SharedPicture get() const { return state_ ? made().picture : nullptr; }
  /// The EXR file that it comes from, or null.
  SharedExrOrigin exr_origin() const { return state_ ? made().exr_origin : nullptr; }

 private:
  struct State {
    std::mutex mutex;
    std::function<TaggedPicture()> read;
    std::shared_ptr<const Conversion> convert;
    SharedPicture picture;
    SharedExrOrigin exr_origin;
  };

  const State& made() const {
    const std::lock_guard lock(state_->mutex);
    if (!state_->picture) {
      const TaggedPicture stored = state_->read();
      state_->picture = std::make_shared<const Picture>((*state_->convert)(stored));
      state_->exr_origin = stored.exr_origin;
      state_->read = nullptr;
    }
    return *state_;
  }

  std::shared_ptr<State> state_;
};

}  // namespace hazegen
