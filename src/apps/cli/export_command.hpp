#pragma once

#include <string>

namespace gmr::cli {

struct ExportOptions {
  std::string target;  // web, linux, windows or macos
  std::string path = ".";
  // Empty for dist/<target> in the project.
  std::string folder;
  bool zip = false;
};

// Returns the exit status, and throws for a wrong call.
int export_game(const ExportOptions& options);

// Where the prebuilt runtime for a target is. Throws an error that says how to make a missing one.
std::string runtime_folder(const std::string& target);

}  // namespace gmr::cli
