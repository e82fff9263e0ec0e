#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gmr {

// The paths, from `folder`, of all files below it, in walk order. It follows links but never in a
// circle, and skips what cannot be read and names that start with a dot, such as editors' lock
// files.
std::vector<std::string> files_below(const std::string& folder);

// By name, with a folder's files before its subfolders.
bool comes_first_in_walk(std::string_view path, std::string_view other);

}  // namespace gmr
