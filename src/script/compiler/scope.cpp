#include "script/compiler/scope.hpp"

#include <algorithm>

namespace gmr::compiler {

std::uint32_t Signature::encode() const {
  return spreads << 23 | required << 18 | optional << 13 | rest << 12 | post << 7 | keywords << 2 |
         keyword_rest << 1 | static_cast<int>(block);
}

Signature Signature::decode(std::uint32_t operand) {
  const auto count = [&](int shift) { return static_cast<int>(operand >> shift) & most_of_a_kind; };
  const auto flag = [&](int shift) { return (operand >> shift & 1) != 0; };
  return {count(18), count(13), flag(12), count(7), count(2), flag(1), flag(0), flag(23)};
}

Reg Scope::add_local(std::string_view name) {
  // A closure counts its scope's registers in one byte.
  if (top == 0xFF) throw TooLarge("too many local variables in one method or file");
  if (name.size() > longest_string) throw TooLarge("this name is too long");
  code.unit.locals.emplace_back(name);
  return top++;
}

void Scope::declare(std::string_view name) {
  const auto& locals = code.unit.locals;
  if (std::find(locals.begin(), locals.end(), name) == locals.end()) add_local(name);
}

std::optional<Variable> Scope::find(std::string_view name) const {
  int depth = 0;
  for (const Scope* scope = this;; scope = scope->outer, ++depth) {
    const auto& locals = scope->code.unit.locals;
    if (const auto found = std::find(locals.begin(), locals.end(), name); found != locals.end()) {
      return Variable{static_cast<Reg>(found - locals.begin()) + 1, depth};
    }
    if (!scope->sees_outer()) return std::nullopt;
  }
}

std::pair<const Scope*, int> Scope::method() const {
  const Scope* scope = this;
  int depth = 0;
  for (; scope->sees_outer(); scope = scope->outer) ++depth;
  return {scope->kind == Kind::method ? scope : nullptr, depth};
}

}  // namespace gmr::compiler
