#include "engine/error_report.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "base/error.hpp"
#include "base/utf8.hpp"

namespace gmr {
namespace {

constexpr int lines_around = 2;
constexpr std::size_t longest_line = 200;

std::vector<ErrorReport::SourceLine> read_source(const Project& project, const std::string& file,
                                                 int line) {
  std::vector<ErrorReport::SourceLine> lines;
  if (project.compiled || file.empty()) return lines;
  std::string source;
  try {
    source = project.read_script(file);
  } catch (const Error&) {
    return lines;  // the console's code, or a file that has gone since
  }
  std::string_view rest = source;
  if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
  for (int number = 1; !rest.empty() && number - lines_around <= line; ++number) {
    const std::size_t end = rest.find('\n');
    std::string_view code = rest.substr(0, end);
    if (code.ends_with('\r')) code.remove_suffix(1);
    if (number + lines_around >= line) {
      lines.push_back({number, std::string(code.substr(0, longest_line))});
    }
    rest.remove_prefix(end == std::string_view::npos ? rest.size() : end + 1);
  }
  return lines;
}

// For a hook whose `def` is at fault, since the engine's call of it is in no backtrace.
std::string hook_hint(const ErrorReport& error) {
  if (!error.message.starts_with("wrong number of arguments") || error.backtrace.size() != 1) {
    return "";
  }
  for (const std::string_view call : {"init", "fixed_update(step)", "update(dt)", "draw",
                                      "on_resize(width, height)", "on_focus_lost"}) {
    const std::string_view name = call.substr(0, call.find('('));
    if (!error.backtrace[0].ends_with(text(":in ", name))) continue;
    for (const auto& [number, code] : error.source) {
      const bool is_header = code.find("def ") != code.npos && code.find(';') == code.npos;
      if (number == error.line && is_header) return text("The engine calls this as `", call, "`.");
    }
  }
  return "";
}

// Adds one for each mention of an instance variable.
void count_variables(std::string_view code, std::map<std::string, int>& counts) {
  const auto is_letter = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
  };
  for (std::size_t start = code.find('@'); start != code.npos; start = code.find('@', start + 1)) {
    std::size_t end = start + 1;
    while (end < code.size() && is_letter(code[end])) ++end;
    ++counts[std::string(code.substr(start, end - start))];
  }
}

// A misspelled instance variable is nil, so Ruby's own message does not name it.
std::string variable_hint(const ErrorReport& error, const Project& project) {
  if (error.message.find("nil") == std::string::npos) return "";
  std::map<std::string, int> on_line;
  for (const auto& [number, code] : error.source) {
    if (number == error.line) count_variables(code, on_line);
  }
  if (on_line.empty()) return "";
  std::map<std::string, int> in_game;
  try {
    for (const std::string& name : project.script_names()) {
      count_variables(project.read_script(name), in_game);
    }
  } catch (const Error&) {
    return "";  // a file has gone since
  }
  for (const auto& [variable, count] : on_line) {
    if (!in_game.contains(variable) || in_game.at(variable) != count) continue;
    std::vector<std::string_view> others;
    for (const auto& [other, uses] : in_game) {
      if (other != variable) others.push_back(std::string_view(other).substr(1));
    }
    const std::string_view guess = nearest(std::string_view(variable).substr(1), others);
    if (!guess.empty()) return text("No other line has ", variable, ". Did you mean @", guess, "?");
  }
  return "";
}

// As wide as the text in a terminal, but for letters of double width.
std::string blanked(std::string_view code) {
  std::string blanks;
  for (const char c : code) {
    if (!is_continuation_byte(c)) blanks += c == '\t' ? c : ' ';
  }
  return blanks;
}

}  // namespace

ErrorReport::ErrorReport(ruby::ScriptError error, const Project& project)
    : ScriptError(std::move(error)), source(read_source(project, file, line)) {
  if (hint.empty()) hint = hook_hint(*this);
  if (hint.empty()) hint = variable_hint(*this, project);
}

std::string ErrorReport::place() const { return file.empty() ? "" : text(file, ":", line); }

std::pair<std::string_view, std::string_view> ErrorReport::marked(std::string_view code) const {
  const std::string_view before = code.substr(0, column);
  return {before, code.substr(before.size(), length)};
}

std::vector<std::string> ErrorReport::short_backtrace() const {
  constexpr std::ptrdiff_t first = 12;
  constexpr std::ptrdiff_t last = 4;
  const std::ptrdiff_t left_out = std::ssize(backtrace) - first - last;
  if (left_out <= 1) return backtrace;
  std::vector<std::string> frames(backtrace.begin(), backtrace.begin() + first);
  frames.push_back(text("... ", left_out, " more"));
  frames.insert(frames.end(), backtrace.end() - last, backtrace.end());
  return frames;
}

std::string ErrorReport::to_text() const {
  std::string out = text(place(), file.empty() ? "" : ": ", message, " (", class_name, ")");
  for (const auto& [number, code] : source) {
    if (number != line) continue;
    out += text("\n  ", number, " | ", code);
    if (const auto [before, fault] = marked(code); length > 0) {
      out += text("\n  ", std::string(text(number).size(), ' '), " | ", blanked(before), "^",
                  std::string(std::max<std::size_t>(blanked(fault).size(), 1) - 1, '~'));
    }
  }
  if (!hint.empty()) out += "\n" + hint;
  for (const std::string& frame : short_backtrace()) {
    if (frame != place() || backtrace.size() > 1) out += "\n    from " + frame;
  }
  return out;
}

}  // namespace gmr
