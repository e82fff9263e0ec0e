#pragma once

#include <string>
#include <vector>

namespace gmr {

struct BundleFile {
  std::string path;  // relative, in UTF-8, with forward slashes
  std::string bytes;
  bool executable = false;
};

// A whole export, in memory, from where it is written to a folder, zipped or served.
using Bundle = std::vector<BundleFile>;

}  // namespace gmr
