#include "apps/cli/resources.hpp"

#include "backends/sdl/locations.hpp"
#include "base/error.hpp"
#include "files/disk.hpp"

namespace gmr::cli {

std::string resource_folder() {
  const std::string bin = executable_folder();
  for (const std::string& folder : {bin + "../share/gmr", bin + GMR_SOURCE_FROM_BUILD}) {
    if (!real_path(folder + "/templates").empty()) return real_path(folder);
  }
  fail(Fault::file, "gmr's templates are missing. They belong in ", bin, "../share/gmr.");
}

std::string signature_folder() {
  const std::string installed = real_path(executable_folder() + "../share/gmr/sig");
  return installed.empty() ? executable_folder() + "sig" : installed;
}

}  // namespace gmr::cli
