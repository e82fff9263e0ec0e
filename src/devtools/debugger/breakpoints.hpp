#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/project.hpp"

namespace gmr::debugger {

struct Breakpoint {
  // As the client gave them.
  struct Request {
    int line = 0;
    std::string condition;
    std::string hit_condition;
    std::string log_message;

    bool operator==(const Request&) const = default;
  };

  // Counts a hit, and says whether the hit condition lets this one through.
  bool count_hit();

  Request request;
  std::int64_t id = 0;
  // The first line with code from the one that was asked for. With none it is 0, and has a problem.
  int line = 0;
  std::string problem;
  std::int64_t hits = 0;
};

// A client names a file by its path, and the game by its script name.
class Breakpoints {
 public:
  // Replaces those of a file. One that is asked for again keeps its id and its count.
  const std::vector<Breakpoint>& set(const std::string& path,
                                     const std::vector<Breakpoint::Request>& requests);
  void clear() { files_.clear(); }

  // Each looks at the files again, and gives the breakpoints whose line or problem has changed.
  std::vector<Breakpoint> set_project(const Project& project);
  std::vector<Breakpoint> script_loaded(const std::string& script);

  // Null if there are none.
  const std::set<int>* lines_of(const std::string& script);
  std::vector<Breakpoint*> at(const std::string& script, int line);
  // As the client has spelled it, if it has. Empty for code that has no file.
  std::string path_of(const std::string& script);

 private:
  struct File {
    std::string clients_path;
    std::vector<Breakpoint> breakpoints;
    std::set<int> lines;
  };

  const std::string& real_path_of(const std::string& script);
  File* file_of(const std::string& script);
  bool can_load(const std::string& path);
  std::vector<Breakpoint> place(const std::string& path, File& file);

  std::optional<Project> project_;
  // By real path.
  std::map<std::string, File> files_;
  std::map<std::string, std::string> real_paths_;
  std::int64_t last_id_ = 0;
};

}  // namespace gmr::debugger
