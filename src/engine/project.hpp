#pragma once

#include <string>
#include <vector>

namespace gmr {

// Where a game's files are. A script's name is its path from the root, as errors show it.
struct Project {
  // `path` is a folder that holds game/, that folder itself, or one script. Throws an error that
  // says what to do if it is none of them.
  static Project find(const std::string& path);
  // The compiled game in an export's folder. Throws if it is not there.
  static Project exported(const std::string& folder);

  // The scripts in the order that they load: sorted, a folder's files before its subfolders, and
  // main.rb last. A compiled script is a .mrb file, and has the name of its .rb.
  std::vector<std::string> script_names() const;
  // The names of the files under `folder`, in that order, whose own names end in `ending`.
  std::vector<std::string> files_under(const std::string& folder, std::string_view ending) const;
  std::string read_script(const std::string& name) const;

  std::string root;
  // From the root, with a last slash unless it is the root itself.
  std::string scripts_prefix;
  // Set if the game is one script, which loads its neighbours only by requiring them.
  std::string only_script;
  bool compiled = false;
  std::string assets_folder;
  std::string data_folder;
};

}  // namespace gmr
