#pragma once

#include <memory>
#include <string>

#include "engine/session.hpp"

namespace gmr {

// Saves what a session's window shows, overlays included, at the pace of the frames' `dt`.
class Video {
 public:
  // Joins the session that `def` will make, unless `path` is empty. Throws if it is already clear
  // that the file cannot be made. A later failure is printed at once, and the game goes on.
  Video(const std::string& path, SessionDef& def);
  ~Video();

  // Call once, after the session. Says whether all went well.
  bool finish();

 private:
  class Recorder;
  std::unique_ptr<Recorder> recorder_;
};

}  // namespace gmr
