#include "files/file_text.hpp"

#include "base/error.hpp"

namespace gmr {

std::string_view text_of_file(std::string_view bytes, std::string_view name) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    fail(Fault::file, "\"", name, "\" is saved as UTF-16; save it as UTF-8");
  }
  return bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

}  // namespace gmr
