#include "script/compiler/translate.hpp"

#include "script/compiler/generator.hpp"

namespace gmr::compiler {

std::variant<Translation, SyntaxError> translate(const Source& source) {
  const SyntaxTree tree(source);
  if (auto error = tree.error()) return *std::move(error);
  Generator generator(source, tree);
  try {
    Translation translation;
    translation.bytecode = to_rite(generator.program(translation.added_locals), source.file);
    return translation;
  } catch (const Refusal& refusal) {
    return tree.error_at(refusal.node->location, refusal.what());
  } catch (const TooLarge& error) {
    return SyntaxError{error.what(), generator.latest_line()};
  }
}

}  // namespace gmr::compiler
