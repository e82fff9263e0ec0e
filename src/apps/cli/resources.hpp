#pragma once

#include <string>

namespace gmr::cli {

// The folder that holds templates/ and examples/: share/gmr of an installed gmr, or the source
// tree. Throws if there is none.
std::string resource_folder();

// The API's RBS files: in share/gmr/sig, or gathered beside a gmr that has just been built.
std::string signature_folder();

}  // namespace gmr::cli
