#include "devtools/debugger/breakpoints.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "files/disk.hpp"
#include "script/debugging/debuggee.hpp"

namespace gmr::debugger {
namespace {

// Whether hit number `hits` passes a condition such as "3", ">= 3" or "% 3". Nothing if it is none.
std::optional<bool> passes(std::string condition, std::int64_t hits) {
  std::erase(condition, ' ');
  if (condition.empty()) return true;
  const std::string sign = condition.substr(0, condition.find_first_not_of("<>=%"));
  const char* end = condition.data() + condition.size();
  std::int64_t number = 0;
  const auto result = std::from_chars(condition.data() + sign.size(), end, number);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  if (sign.empty() || sign == "=" || sign == "==") return hits == number;
  if (sign == ">") return hits > number;
  if (sign == ">=") return hits >= number;
  if (sign == "<") return hits < number;
  if (sign == "<=") return hits <= number;
  if (sign == "%" && number > 0) return hits % number == 0;
  return std::nullopt;
}

}  // namespace

bool Breakpoint::count_hit() { return passes(request.hit_condition, ++hits).value_or(false); }

const std::vector<Breakpoint>& Breakpoints::set(const std::string& path,
                                                const std::vector<Breakpoint::Request>& requests) {
  std::string real = real_path(path);
  if (real.empty()) real = path;
  File& file = files_[real];
  file.clients_path = path;
  std::multimap<int, Breakpoint> before;
  for (Breakpoint& old : file.breakpoints) before.emplace(old.request.line, std::move(old));
  file.breakpoints.clear();
  for (const Breakpoint::Request& request : requests) {
    const auto same = before.find(request.line);
    if (same != before.end() && same->second.request == request) {
      file.breakpoints.push_back(std::move(before.extract(same).mapped()));
    } else {
      file.breakpoints.push_back({request, ++last_id_});
    }
  }
  place(real, file);
  return file.breakpoints;
}

bool Breakpoints::can_load(const std::string& path) {
  if (!project_ || !project_->only_script.empty()) return true;
  return std::ranges::any_of(project_->script_names(), [&](const std::string& script) {
    return real_path_of(script) == path;
  });
}

std::vector<Breakpoint> Breakpoints::place(const std::string& path, File& file) {
  std::set<int> with_code;
  std::string file_problem;
  try {
    if (!can_load(path)) fail(Fault::file, "this file is not one of the game's scripts");
    if (!file.breakpoints.empty()) with_code = debugging::lines_with_code(read_file(path), path);
  } catch (const Error& error) {
    file_problem = error.what();
  }

  std::vector<Breakpoint> changed;
  file.lines.clear();
  for (Breakpoint& breakpoint : file.breakpoints) {
    const auto next = with_code.lower_bound(breakpoint.request.line);
    std::string problem = file_problem;
    if (problem.empty() && next == with_code.end()) problem = "there is no code from this line on";
    if (!passes(breakpoint.request.hit_condition, 1).has_value()) {
      problem = "a hit count is a number, after one of == > >= < <= % if you like";
    }
    const int line = problem.empty() ? *next : 0;
    if (line != 0) file.lines.insert(line);
    if (line == breakpoint.line && problem == breakpoint.problem) continue;
    breakpoint.line = line;
    breakpoint.problem = std::move(problem);
    changed.push_back(breakpoint);
  }
  return changed;
}

std::vector<Breakpoint> Breakpoints::set_project(const Project& project) {
  project_ = project;
  real_paths_.clear();
  std::vector<Breakpoint> changed;
  for (auto& [path, file] : files_) {
    std::ranges::move(place(path, file), std::back_inserter(changed));
  }
  return changed;
}

std::vector<Breakpoint> Breakpoints::script_loaded(const std::string& script) {
  real_paths_.erase(script);
  File* file = file_of(script);
  return file != nullptr ? place(std::string(real_path_of(script)), *file)
                         : std::vector<Breakpoint>();
}

const std::string& Breakpoints::real_path_of(const std::string& script) {
  const auto [entry, is_new] = real_paths_.try_emplace(script);
  if (is_new && project_) entry->second = real_path(text(project_->root, "/", script));
  return entry->second;
}

Breakpoints::File* Breakpoints::file_of(const std::string& script) {
  const auto found = files_.find(real_path_of(script));
  return found != files_.end() ? &found->second : nullptr;
}

const std::set<int>* Breakpoints::lines_of(const std::string& script) {
  const File* file = file_of(script);
  return file != nullptr && !file->lines.empty() ? &file->lines : nullptr;
}

std::vector<Breakpoint*> Breakpoints::at(const std::string& script, int line) {
  std::vector<Breakpoint*> found;
  File* file = file_of(script);
  if (file == nullptr || line == 0) return found;
  for (Breakpoint& breakpoint : file->breakpoints) {
    if (breakpoint.line == line) found.push_back(&breakpoint);
  }
  return found;
}

std::string Breakpoints::path_of(const std::string& script) {
  const File* file = file_of(script);
  return file != nullptr ? file->clients_path : real_path_of(script);
}

}  // namespace gmr::debugger
