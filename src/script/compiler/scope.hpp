#pragma once

#include <optional>

#include "script/compiler/assembler.hpp"

namespace gmr::compiler {

// How many parameters of each kind a method or block has. Their registers are in this order, with
// one for the Hash of keywords, if any, and one for the block, before those of the keywords.
struct Signature {
  // To and from the operand of ENTER.
  std::uint32_t encode() const;
  static Signature decode(std::uint32_t operand);

  int positional() const { return required + optional + (rest ? 1 : 0) + post; }
  bool takes_keywords() const { return keywords > 0 || keyword_rest; }
  Reg keyword_hash() const { return positional() + 1; }
  Reg block_register() const { return positional() + (takes_keywords() ? 2 : 1); }

  static constexpr int most_of_a_kind = 31;
  int required = 0;
  int optional = 0;
  bool rest = false;
  int post = 0;
  int keywords = 0;
  bool keyword_rest = false;
  bool block = false;
  // Whether a block takes a lone array apart even for one parameter, as |first,| does.
  bool spreads = false;
};

// A label, with the number of `ensure` clauses that protect it.
struct Destination {
  Label label;
  int ensures = 0;
};

// A `while` or `until` that is being compiled.
struct Loop {
  Destination body;
  Destination test;
  Destination exit;
  std::optional<Reg> value;
};

// A local variable, and how many scopes out it lives.
struct Variable {
  Reg reg = 0;
  int depth = 0;
};

// One unit that is being compiled, or a running one around an `eval`.
struct Scope {
  enum class Kind : std::uint8_t { file, module, method, block, for_body, eval };

  Scope(Kind kind, Scope* outer) : kind(kind), outer(outer) {}

  bool sees_outer() const { return kind >= Kind::block && outer != nullptr; }
  Reg add_local(std::string_view name);
  // Adds one unless this scope has it.
  void declare(std::string_view name);
  std::optional<Variable> find(std::string_view name) const;
  // The method that this scope is or lies in, if any, and how many scopes out that is.
  std::pair<const Scope*, int> method() const;

  Kind kind;
  Scope* outer;
  Assembler code;
  Signature signature;
  // The first free register.
  Reg top = 1;
  // How many `ensure` clauses protect the code that is being compiled.
  int ensures = 0;
  Loop* loop = nullptr;
  Destination* retry = nullptr;
  // Where `redo` goes in a block.
  Destination body;
};

}  // namespace gmr::compiler
