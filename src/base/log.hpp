#pragma once

#include <cstdio>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_set>

namespace gmr {

// Where a game's words go: standard output or error, and the lines that the console shows.
class Log {
 public:
  struct Line {
    std::string text;
    bool warning = false;
  };

  // To standard output, flushed at the end of a line.
  void print(std::string_view words);
  // A line to standard error.
  void warn(std::string_view message);
  // Writes "warning: <message>" unless it already has.
  void warn_once(const std::string& message);
  // To the console alone.
  void show(std::string_view words, bool warning = false);

  const std::deque<Line>& lines() const { return lines_; }
  void clear_lines();

  // While this is set, what would go to either stream is added to it instead.
  std::string* capture = nullptr;

 private:
  void write(std::string_view words, std::FILE* stream) const;

  std::deque<Line> lines_;
  bool line_open_ = false;
  std::unordered_set<std::string> warned_;
};

}  // namespace gmr
