#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "media/read/matte_reader.h"

namespace hazegen {

/// A mask image, holdout or depth map that any thread may read, if the look has one.
class SharedMatte {
 public:
  SharedMatte(const std::string& path, Size size, Rate sequence_rate,
              const std::optional<DepthRange>& depth = {}) {
    if (!path.empty())
      reader_.emplace(path, MatteFraming{size}, ReaderOptions{sequence_rate}, depth);
  }

  SharedPicture at(double time) {
    const std::lock_guard lock(mutex_);
    return reader_ ? reader_->at(time).get() : nullptr;
  }

 private:
  std::mutex mutex_;
  std::optional<MatteReader> reader_;
};

}  // namespace hazegen
