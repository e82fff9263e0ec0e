#include "base/log.hpp"

#include "base/error.hpp"

namespace gmr {
namespace {

constexpr std::size_t kept_lines = 1000;
constexpr std::size_t kept_line_length = 4000;
constexpr std::size_t most_warnings = 1000;

}  // namespace

void Log::write(std::string_view words, std::FILE* stream) const {
  if (capture != nullptr) {
    *capture += words;
    return;
  }
  std::fwrite(words.data(), 1, words.size(), stream);
  if (words.find('\n') != std::string_view::npos) std::fflush(stream);
}

void Log::print(std::string_view words) {
  write(words, stdout);
  show(words);
}

void Log::warn(std::string_view message) {
  const std::string line = text(message, "\n");
  write(line, stderr);
  line_open_ = false;
  show(line, true);
}

void Log::warn_once(const std::string& message) {
  if (warned_.size() < most_warnings && warned_.insert(message).second) {
    warn("warning: " + message);
  }
}

void Log::show(std::string_view words, bool warning) {
  while (!words.empty()) {
    if (!line_open_) lines_.push_back({{}, warning});
    if (lines_.size() > kept_lines) lines_.pop_front();
    const std::size_t end = words.find('\n');
    std::string& line = lines_.back().text;
    line += words.substr(0, end).substr(0, kept_line_length - line.size());
    line_open_ = end == std::string_view::npos;
    words.remove_prefix(line_open_ ? words.size() : end + 1);
  }
}

void Log::clear_lines() {
  lines_.clear();
  line_open_ = false;
}

}  // namespace gmr
