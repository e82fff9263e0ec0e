// Ruby source in, mruby bytecode out. This folder needs no VM, so the build uses it too.
//
// 1. SyntaxTree parses the source with Prism.
// 2. Generator walks the tree once, with a Scope for each file, class, method and block.
// 3. Each scope's Assembler encodes its instructions into a Unit.
// 4. to_rite writes the units as the file that mruby loads.
//
// What no instruction does is a call to a helper in script/language.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gmr::compiler {

// The global variable that holds the helpers. Ruby cannot spell it.
constexpr std::string_view helpers_global = "language helpers";
// The local variable that holds `$~`, in a method that may read it.
constexpr std::string_view match_local = "*match";

// A running scope whose variables the code of an `eval` sees.
struct OuterScope {
  // The names of registers 1 and up. An empty one has no name.
  std::vector<std::string> locals;
  // For a method: the operand of its ENTER instruction.
  std::optional<std::uint32_t> signature;
};

struct Source {
  std::string_view text;
  std::string file;
  int first_line = 1;
  // Innermost first.
  std::vector<OuterScope> outer_scopes;
  // Whether new variables go at the end of the innermost outer scope, as a Binding's do.
  bool extends_outer_scope = false;
};

struct Translation {
  std::string bytecode;
  // What the caller must add to the innermost outer scope before it runs the code.
  std::vector<std::string> added_locals;
};

struct SyntaxError {
  std::string message;
  int line = 0;
  // The bytes of that line that are at fault.
  int column = 0;
  int length = 0;
  // Whether more text could mend it, as after `def f` or an opening quote.
  bool is_unfinished = false;
};

std::variant<Translation, SyntaxError> translate(const Source& source);

}  // namespace gmr::compiler
