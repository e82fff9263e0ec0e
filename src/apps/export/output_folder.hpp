#pragma once

#include <string>

#include "apps/export/bundle.hpp"
#include "engine/project.hpp"

namespace gmr {

// Writes an export of `project` into `folder`, in place of any earlier one. The folder keeps a list
// of what an export put there, and no other file is ever deleted or written over: where one is in
// the way, this throws before it changes anything.
void write_export(const Bundle& files, const std::string& folder, const Project& project);

}  // namespace gmr
