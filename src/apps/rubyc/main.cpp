// Compiles the engine's own Ruby during the build. Usage: rubyc OUTPUT SCRIPT...
// The output is the scripts' bytecode files, one after another.
#include <cstdio>
#include <fstream>
#include <iterator>

#include "script/compiler/translate.hpp"

int main(int count, char** arguments) {
  using namespace gmr::compiler;
  if (count < 2) return 2;
  std::string bytecode;
  for (int i = 2; i < count; ++i) {
    std::ifstream file(arguments[i], std::ios::binary);
    if (!file) {
      std::perror(arguments[i]);
      return 1;
    }
    const std::string text(std::istreambuf_iterator<char>(file), {});
    const auto result = translate({text, arguments[i]});
    if (const auto* error = std::get_if<SyntaxError>(&result)) {
      std::fprintf(stderr, "%s:%d:%d: error: %s\n", arguments[i], error->line, error->column + 1,
                   error->message.c_str());
      return 1;
    }
    bytecode += std::get<Translation>(result).bytecode;
  }
  return std::ofstream(arguments[1], std::ios::binary) << bytecode << std::flush ? 0 : 1;
}
