// One run of the preview: the calls that its page can make.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "cli/preview/final_render.h"
#include "cli/preview/look_maker.h"
#include "cli/preview/server.h"
#include "hazegen/playback.h"

namespace hazegen::cli::preview {

/// Every call brings the choices that it is about, so pages in two tabs do not disturb each other.
class Session {
 public:
  /// Throws UsageError or Error for a command line that could not be played or rendered.
  Session(const Arguments& arguments, const Request& request);

  /// They refer to the session.
  Routes routes();

  /// Cancels any render, and returns the command of the last look that was chosen.
  std::string end();

 private:
  /// Choices, and the look that they make.
  struct Choice {
    Json choices;
    Look look;
  };

  std::shared_ptr<const Choice> look_of(const Json& call);

  Reply open_page();
  Reply choose(const Json& call);
  Reply draw(const Json& call, Playback& playback);
  Reply save_preset(const Json& call);

  const LookMaker maker_;
  const std::string input_;
  const std::string output_;  ///< The first that was named, or empty.
  Playback playback_;
  Playback thumbnails_;  ///< Apart, so that they do not evict what the picture has baked.
  FinalRender render_;

  std::mutex mutex_;
  std::shared_ptr<const Choice> chosen_;
};

}  // namespace hazegen::cli::preview
