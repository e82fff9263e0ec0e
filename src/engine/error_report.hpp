#pragma once

#include "engine/project.hpp"
#include "script/script_error.hpp"

namespace gmr {

// An error with all that a developer needs to mend it.
struct ErrorReport : ruby::ScriptError {
  struct SourceLine {
    int number = 0;
    std::string code;
  };

  ErrorReport(ruby::ScriptError error, const Project& project);

  // "game/scripts/main.rb:3", or nothing.
  std::string place() const;
  // Of the line with a syntax error, the text before the fault and the fault itself.
  std::pair<std::string_view, std::string_view> marked(std::string_view code) const;
  // The backtrace, without the middle of a long one.
  std::vector<std::string> short_backtrace() const;
  // For a terminal or a log.
  std::string to_text() const;

  // The lines around the error, if the source is at hand.
  std::vector<SourceLine> source;
};

}  // namespace gmr
