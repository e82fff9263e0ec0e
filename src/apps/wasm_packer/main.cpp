// Makes the web runtime a smaller download, after it is linked. Usage: wasm_packer FILE
// `wasm_packer FILE --pad-calls` is a last step, which lets WebKit catch its exceptions.
#include <cstdio>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include "apps/wasm_packer/call_padding.hpp"
#include "apps/wasm_packer/function_order.hpp"
#include "apps/wasm_packer/pack.hpp"

int main(int count, char** arguments) {
  using namespace gmr::wasm;
  const bool pads = count == 3 && std::string_view(arguments[2]) == "--pad-calls";
  if (count != 2 && !pads) return 2;
  const char* path = arguments[1];
  try {
    std::ifstream input(path, std::ios::binary);
    if (!input) throw std::runtime_error("it cannot be read");
    Module module(std::string(std::istreambuf_iterator<char>(input), {}));
    input.close();
    if (pads) {
      pad_calls(module);
    } else {
      pack_data(module);
      name_functions_in_order(module);
    }
    if (!(std::ofstream(path, std::ios::binary) << module.to_file() << std::flush)) {
      throw std::runtime_error("it cannot be written");
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", path, error.what());
    return 1;
  }
  return 0;
}
