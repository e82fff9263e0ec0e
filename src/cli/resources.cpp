#include "cli/resources.hpp"

#include "assets/disk.hpp"
#include "core/error.hpp"
#include "platform/locations.hpp"

namespace gmr::cli {

std::string resource_folder() {
  const std::string bin = executable_folder();
  for (const std::string& folder : {bin + "../share/gmr", bin + GMR_SOURCE_FROM_BUILD}) {
    if (!real_path(folder + "/templates").empty()) return real_path(folder);
  }
  fail(Fault::file, "gmr's templates are missing. They belong in ", bin, "../share/gmr.");
}

}  // namespace gmr::cli
